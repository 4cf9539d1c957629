// Package tests tries whole characters through the public API: loading, crowds,
// snapshots, recordings and the golden poses in testdata. It has no code of its own.
package tests

//go:build !(goexperiment.simd && amd64)

package main

func addRows(dst, matrix []float32, terms []term) { addRowsPortably(dst, matrix, terms) }

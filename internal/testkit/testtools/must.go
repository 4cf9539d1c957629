package testtools

// Check panics on an error, for examples and set-up that have no test to fail.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is [Check] for a call that also returns a value.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

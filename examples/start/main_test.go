package main

func Example() {
	main()
	// Output: arrived at [0.0 0.0 2.0]
}

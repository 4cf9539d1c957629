package main

// term is a row of a matrix, by where it starts, and a factor on it.
type term struct {
	factor float32
	start  int32
}

// addRowsPortably adds the terms to dst in order. It defines what addRows gives.
func addRowsPortably(dst, matrix []float32, terms []term) {
	for _, t := range terms {
		for i, x := range matrix[t.start:][:len(dst)] {
			dst[i] += float32(t.factor * x)
		}
	}
}

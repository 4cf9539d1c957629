//go:build goexperiment.simd && amd64

package main

import "simd/archsimd"

// addRows gives the same bits as addRowsPortably, several times as fast.
func addRows(dst, matrix []float32, terms []term) {
	const width = 32
	for archsimd.X86.AVX2() && len(dst) >= width {
		sums := (*[width]float32)(dst)
		a := archsimd.LoadFloat32x8Slice(sums[0:])
		b := archsimd.LoadFloat32x8Slice(sums[8:])
		c := archsimd.LoadFloat32x8Slice(sums[16:])
		d := archsimd.LoadFloat32x8Slice(sums[24:])
		for _, t := range terms {
			row := (*[width]float32)(matrix[t.start:])
			factor := archsimd.BroadcastFloat32x8(t.factor)
			a = a.Add(factor.Mul(archsimd.LoadFloat32x8Slice(row[0:])))
			b = b.Add(factor.Mul(archsimd.LoadFloat32x8Slice(row[8:])))
			c = c.Add(factor.Mul(archsimd.LoadFloat32x8Slice(row[16:])))
			d = d.Add(factor.Mul(archsimd.LoadFloat32x8Slice(row[24:])))
		}
		a.StoreSlice(sums[0:])
		b.StoreSlice(sums[8:])
		c.StoreSlice(sums[16:])
		d.StoreSlice(sums[24:])
		archsimd.ClearAVXUpperBits()

		dst = dst[width:]
		matrix = matrix[width:]
	}
	if len(dst) > 0 {
		addRowsPortably(dst, matrix, terms)
	}
}

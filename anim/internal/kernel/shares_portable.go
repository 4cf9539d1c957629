package kernel

// sharesPortable goes down the ranks for each row of lanes. open is the fraction of
// each lane that the ranks so far have left uncovered.
func sharesPortable(dst, left, masks []Row, items []Item) {
	rows := len(left)
	for r := range left {
		open := Row{1, 1, 1, 1, 1, 1, 1, 1}
		for end := len(items); end > 0; {
			first := end - int(items[end-1].Group)
			if first == end-1 {
				it := &items[first]
				shareAlone(&dst[first*rows+r], &open, &masks[int(it.Mask)+r], it)
			} else {
				shareAmong(dst[first*rows+r:], rows, &open, masks[r:], items[first:end])
			}
			end = first
		}
		left[r] = open
	}
}

// shareAmong divides what is open among the items of one rank, and takes their
// cover out of it. Their shares lie stride rows apart in dst, and masks starts at
// the first mask's row for these lanes.
func shareAmong(dst []Row, stride int, open *Row, masks []Row, items []Item) {
	var cover Row
	for _, it := range items {
		mask := &masks[it.Mask]
		for k := range cover {
			cover[k] += mul(it.Cover, mask[k])
		}
	}

	// Overrides that ask for more than 1 in all are scaled down together. Additives
	// yield only to the higher ranks.
	forAdditives := *open
	forOverrides := *open
	for k, c := range cover {
		if c > 1 {
			forOverrides[k] /= c
			c = 1
		}
		open[k] = mul(open[k], 1-c)
	}

	for i, it := range items {
		available := &forOverrides
		if it.Cover == 0 {
			available = &forAdditives
		}
		mask := &masks[it.Mask]
		share := &dst[i*stride]
		for k := range share {
			share[k] = mul(mul(it.Weight, mask[k]), available[k])
		}
	}
}

// shareAlone is the short way for a rank of one item, as most are (BenchmarkSeven).
func shareAlone(share, open, mask *Row, it *Item) {
	weight := it.Weight
	cover := it.Cover
	switch {
	case blank(mask):
		*share = Row{}
	case cover == 0:
		for k, m := range mask {
			share[k] = mul(mul(weight, m), open[k])
		}
	default:
		for k, m := range mask {
			wanted := mul(weight, m)
			above := open[k]
			share[k] = mul(wanted, above)
			open[k] = mul(above, 1-wanted)
		}
	}
}

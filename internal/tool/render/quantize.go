package render

import (
	"image/color"
	"maps"
	"math"
	"slices"
)

// cluster is colours that one entry of a palette stands for.
type cluster struct {
	keys   []int
	mean   [3]float64
	widest int     // The channel in which they differ most.
	spread float64 // Their standard deviation in that channel.
	misfit float64 // Their weighted squares of distance from the mean in that channel.
}

// choose returns at most n colours to stand for those counted. It keeps dividing the cluster
// that fits worst, until every spread is within a tolerance.
func (c census) choose(n int, tolerance float64) (colours []color.RGBA) {
	if len(c) == 0 {
		return nil
	}

	clusters := []cluster{c.cluster(slices.Sorted(maps.Keys(c)))}
	for len(clusters) < n {
		worst := -1
		for i := range clusters {
			if clusters[i].spread > tolerance && (worst < 0 || clusters[i].misfit > clusters[worst].misfit) {
				worst = i
			}
		}
		if worst < 0 {
			break
		}

		low, high := clusters[worst].divide()
		clusters[worst] = c.cluster(low)
		clusters = append(clusters, c.cluster(high))
	}

	for _, k := range clusters {
		colours = append(colours, color.RGBA{R: uint8(k.mean[0] + 0.5), G: uint8(k.mean[1] + 0.5), B: uint8(k.mean[2] + 0.5), A: 255})
	}
	return colours
}

// cluster measures some colours. Each counts by the root of its pixels, so that a
// backdrop cannot outvote the eyes.
func (c census) cluster(keys []int) cluster {
	var total float64
	var sums, squares [3]float64
	for _, key := range keys {
		weight := math.Sqrt(float64(c[key]))
		total += weight
		for k, level := range channelsOf(key) {
			sums[k] += weight * float64(level)
			squares[k] += weight * float64(level) * float64(level)
		}
	}

	made := cluster{keys: keys}
	for k := range sums {
		made.mean[k] = sums[k] / total
		if misfit := squares[k] - sums[k]*made.mean[k]; misfit > made.misfit {
			made.misfit = misfit
			made.widest = k
		}
	}
	made.spread = math.Sqrt(made.misfit / total)
	return made
}

// divide parts the colours at the mean of the widest channel.
func (c *cluster) divide() (low, high []int) {
	for _, key := range c.keys {
		if float64(channelsOf(key)[c.widest]) < c.mean[c.widest] {
			low = append(low, key)
		} else {
			high = append(high, key)
		}
	}
	return low, high
}

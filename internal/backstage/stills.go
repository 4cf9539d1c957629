package backstage

// Stills is the last two of a run of poses. It names what a rig's door makes, for those
// who keep one. Pose is *anim.Pose, which this package cannot import.
type Stills[Pose any] interface {
	// Ask starts to fetch both poses into the cache.
	Ask()
	// Keep makes a pose the later one, and the later the earlier.
	Keep(pose Pose)
	// At sets dst to the earlier pose at 0, and the later at 1.
	At(dst Pose, fraction float32)
}

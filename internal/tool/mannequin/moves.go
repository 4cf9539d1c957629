package mannequin

// moves lists what a game's character needs beyond the repertoire. Only the guide has them.
func moves() []entry {
	return []entry{
		{name: "Death", rate: 60, motion: death()},
		{name: "GetUpBack", rate: 60, motion: getUpBack()},
		{name: "GetUpFront", rate: 60, motion: getUpFront()},
	}
}

// carry puts the hips at a height and a distance ahead of the root, and bows the pelvis, the trunk and the head.
func (b *body) carry(height, ahead, pelvis, trunk, head float64) {
	b.hips = vec(0, height-bones[hips].at.Y, ahead)
	b.pelvis = turn{pitch: pelvis}
	b.trunk = turn{pitch: trunk}
	b.head = turn{pitch: head}
}

package bake

import (
	"github.com/poise/poise/anim"
)

// carrierName is that of the node that carries the root.
const carrierName = "root motion"

// addCarrier puts a new node above the roots of the scene, and returns its index.
func (d *document) addCarrier(s *anim.Skeleton, node object) int {
	scenes := d.Root.Get("scenes")
	carrier := d.Root.Get("nodes").Len()
	isChild := d.children()
	main := min(d.Root.Get("scene").Int(), max(scenes.Len()-1, 0))
	carried := d.carriedNodes(s, isChild, main)

	isCarried := map[int]bool{}
	for _, node := range carried {
		isCarried[node] = true
	}

	// The carrier takes the place of its nodes in any scene that had some, and is always in the main one.
	for i, scene := range scenes.Items() {
		var roots []any
		for _, node := range scene.Get("nodes").Items() {
			if !isCarried[node.Int()] && !isChild[node.Int()] {
				roots = append(roots, node.Int())
			}
		}
		if i == main || len(roots) < scene.Get("nodes").Len() {
			set(scene, "nodes", append(roots, carrier))
		}
	}
	if scenes.Len() == 0 {
		d.append("scenes", object{"nodes": []any{carrier}})
	}
	set(d.Root, "scene", index(main))

	if carried != nil {
		node["children"] = carried
	}
	return d.append("nodes", node)
}

// children returns the set of nodes that have a parent.
func (d *document) children() map[int]bool {
	isChild := map[int]bool{}
	for _, node := range d.Root.Get("nodes").Items() {
		for _, child := range node.Get("children").Items() {
			isChild[child.Int()] = true
		}
	}
	return isChild
}

// carriedNodes returns the top nodes that are to move with the root, given the main scene's index.
func (d *document) carriedNodes(s *anim.Skeleton, isChild map[int]bool, main int) (carried []int) {
	inMainScene := map[int]bool{}
	inAnyScene := map[int]bool{}
	for i, scene := range d.Root.Get("scenes").Items() {
		for _, node := range scene.Get("nodes").Items() {
			inAnyScene[node.Int()] = true
			if i == main {
				inMainScene[node.Int()] = true
			}
		}
	}

	for i, node := range d.Root.Get("nodes").Items() {
		// A skin places its mesh, so one that the skeleton does not have can stay at the top.
		apart := i >= s.Len() && node.Get("skin").Exists()
		// What belongs only to other scenes stays there.
		elsewhere := inAnyScene[i] && !inMainScene[i]
		if !isChild[i] && !apart && !elsewhere {
			carried = append(carried, i)
		}
	}
	return carried
}

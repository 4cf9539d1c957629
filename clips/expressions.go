package clips

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
	"github.com/poise/poise/internal/retarget"
)

const bindLeftOut = "the bind is left out"

// readExpressions reads the expressions that a VRMA file plays or an avatar shows. A faulty
// bind or expression costs only itself.
func (l *loader) readExpressions() (all []retarget.Expression) {
	add := func(read func() retarget.Expression) {
		var e retarget.Expression
		if l.Optional("the expression is left out", func() { e = read() }) {
			all = append(all, e)
		}
	}

	extensions := l.Root.Get("extensions")
	for _, extension := range []string{"VRMC_vrm_animation", "VRMC_vrm"} {
		for _, kind := range []string{"preset", "custom"} {
			group := extensions.Get(extension).Get("expressions").Get(kind)
			members, _ := group.Raw().(map[string]any)
			for _, name := range slices.Sorted(maps.Keys(members)) {
				add(func() retarget.Expression { return l.readExpression(name, group.Get(name)) })
			}
		}
	}

	if _, old := extensions.Get("VRM").Raw().(map[string]any); old {
		holders := l.meshHolders()
		for _, group := range extensions.Get("VRM").Get("blendShapeMaster").Get("blendShapeGroups").Items() {
			add(func() retarget.Expression { return l.readOldExpression(group, holders) })
		}
	}

	if l.Failed() {
		return nil
	}
	return all
}

// meshHolders returns the joints that hold each mesh, by its index.
func (l *loader) meshHolders() map[int][]anim.Joint {
	holders := map[int][]anim.Joint{}
	for j := range anim.Joint(l.skeleton.Len()) {
		if mesh := l.node(j).Get("mesh"); mesh.Exists() {
			holders[mesh.Int()] = append(holders[mesh.Int()], j)
		}
	}
	return holders
}

func (l *loader) readExpression(name string, v *gltfdoc.Value) retarget.Expression {
	e := retarget.Expression{Name: name, Driver: anim.NoJoint, Binary: v.Get("isBinary").Bool()}
	overrides := map[string]retarget.Override{"block": retarget.OverrideBlock, "blend": retarget.OverrideBlend}
	e.OverBlink = overrides[v.Get("overrideBlink").Text()]
	e.OverLook = overrides[v.Get("overrideLookAt").Text()]
	e.OverMouth = overrides[v.Get("overrideMouth").Text()]

	e.Paints = listsAny(v, "materialColorBinds") || listsAny(v, "textureTransformBinds")
	if node := v.Get("node"); node.Exists() {
		e.Driver = l.joint(node)
	}
	for _, bind := range v.Get("morphTargetBinds").Items() {
		l.Optional(bindLeftOut, func() { l.addBind(&e, l.joint(bind.Get("node")), bind, 1) })
	}
	return e
}

// oldPresets are the names that VRM 1.0 gave to the presets of 0.x.
var oldPresets = map[string]string{
	"a": "aa", "i": "ih", "u": "ou", "e": "ee", "o": "oh",
	"joy": "happy", "angry": "angry", "sorrow": "sad", "fun": "relaxed",
	"blink": "blink", "blink_l": "blinkLeft", "blink_r": "blinkRight", "neutral": "neutral",
	"lookup": "lookUp", "lookdown": "lookDown", "lookleft": "lookLeft", "lookright": "lookRight",
}

// readOldExpression reads a blend shape group of VRM 0.x, which names meshes in
// place of nodes, and weighs in percent.
func (l *loader) readOldExpression(v *gltfdoc.Value, holders map[int][]anim.Joint) retarget.Expression {
	name := cmp.Or(oldPresets[v.Get("presetName").Text()], v.Get("name").Text())
	e := retarget.Expression{Name: name, Driver: anim.NoJoint, Binary: v.Get("isBinary").Bool()}
	e.Paints = listsAny(v, "materialValues")
	for _, bind := range v.Get("binds").Items() {
		l.Optional(bindLeftOut, func() {
			for _, j := range holders[bind.Get("mesh").Need().Int()] {
				l.addBind(&e, j, bind, 100)
			}
		})
	}
	return e
}

// addBind adds a morph target of a joint to an expression. full is the weight in the
// file that stands for 1.
func (l *loader) addBind(e *retarget.Expression, j anim.Joint, bind *gltfdoc.Value, full float64) {
	const bytesPerBind = 128
	index := bind.Get("index").Need()
	number, _ := bind.Get("weight").Raw().(json.Number)
	weight, err := strconv.ParseFloat(string(number), 32)
	if err != nil {
		bind.Get("weight").Fail("want a number")
	}

	morph := index.Int()
	if !bind.Spend(1, bytesPerBind) {
		return
	}
	if count := len(l.skeleton.Morphs(j)); morph >= count {
		index.Fail("node %d has %d morph targets, so there is no target %d", l.skeleton.Node(j), count, morph)
		return
	}
	e.Binds = append(e.Binds, retarget.MorphBind{Joint: j, Morph: morph, Weight: weight / full})
}

// listsAny reports whether a key holds a list with something in it.
func listsAny(v *gltfdoc.Value, key string) bool {
	items, _ := v.Get(key).Raw().([]any)
	return len(items) > 0
}

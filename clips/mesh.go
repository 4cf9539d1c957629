package clips

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
)

// Mesh is a set of triangles of one material: enough to picture a model.
type Mesh struct {
	_         struct{}
	Name      string
	Joint     anim.Joint // The node that holds it, which places it unless it has a skin.
	Skin      int        // Index among the model's skins, or -1.
	Color     [4]float32 // Linear red, green, blue and alpha.
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3 // Nil, or one for each position.
	Joints    [][4]uint16  // With a skin: indexes into its joints, for each position.
	Weights   [][4]float32 // With a skin: the weights of those joints.
	Indices   []uint32     // Three for each triangle, counter-clockwise.

	// The rest is read only with [Options.Appearance].

	Morphs   []MeshMorph  // Nil, or one for each morph target of its joint.
	Colors   [][4]float32 // Nil, or for each position a linear colour that multiplies Color.
	Texture  *Texture     // Nil, or a picture that multiplies Color. Meshes may share one.
	UVs      []mgl32.Vec2 // With a texture: each position's place in it, from its top left.
	Alpha    AlphaMode
	Cutoff   float32 // With [AlphaMask], the least alpha that shows.
	OneSided bool    // Whether triangles are unseen from behind.
	Unlit    bool    // Whether its colours already have their light.
}

// MeshMorph is what a morph target adds to a mesh's vertices at a weight of 1.
type MeshMorph struct {
	_                  struct{}
	Positions, Normals []mgl32.Vec3 // Each is nil, or has one for each position.
}

// AlphaMode says what the alpha of a mesh's colours does.
type AlphaMode uint8

// The alpha modes.
const (
	AlphaByColor AlphaMode = iota // AlphaBlend if the alpha of Color is below 1, or else AlphaOpaque.
	AlphaOpaque                   // Alpha is ignored.
	AlphaMask                     // What is below the cutoff is cut out.
	AlphaBlend                    // What lies behind shows through.
)

// Texture is a picture of a mesh's base colour, in sRGB.
type Texture struct {
	_     struct{}
	Image []byte  // A PNG, JPEG or WebP file, which loading does not decode.
	Wrap  [2]Wrap // Across and down.
}

// Wrap says what a texture shows beyond its edges.
type Wrap uint8

// The ways to wrap.
const (
	WrapRepeat Wrap = iota
	WrapClamp
	WrapMirror
)

package clips

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
)

// The extensions that change how a mesh looks.
const (
	unlitExtension     = "KHR_materials_unlit"
	transformExtension = "KHR_texture_transform"
	webpExtension      = "EXT_texture_webp"
)

// The values of a sampler's wrapS and wrapT other than the default.
const (
	clampToEdge    = 33071
	mirroredRepeat = 33648
)

// readAppearance adds what [Options.Appearance] asks for. A fault costs only the part that has it.
func (l *loader) readAppearance(m *Mesh, primitive *gltfdoc.Value) {
	l.Optional("the mesh is drawn without its morph targets", func() { l.readMeshMorphs(m, primitive.Get("targets")) })

	attributes := primitive.Get("attributes")
	if ref := attributes.Get("COLOR_0"); ref.Exists() {
		l.Optional("the vertices' colours are left out", func() { m.Colors = readColors(m, ref) })
	}

	if ref := primitive.Get("material"); ref.Exists() {
		material := ref.Follow("materials")
		l.Optional("the material is drawn plain", func() { readFinish(m, material) })
		if info := material.Get("pbrMetallicRoughness").Get("baseColorTexture"); info.Exists() {
			l.Optional("the texture is left out", func() { l.readMapping(m, info, attributes) })
		}
	}
}

func (l *loader) readMeshMorphs(m *Mesh, targets *gltfdoc.Value) {
	offsets := func(ref *gltfdoc.Value) []mgl32.Vec3 {
		if !ref.Exists() {
			return nil
		}
		all := vectors(perVertex(m, ref, gltfdoc.Vec3, gltfdoc.Quantized))
		if !slices.ContainsFunc(all, func(v mgl32.Vec3) bool { return v != mgl32.Vec3{} }) {
			return nil
		}
		return all
	}

	const bytesPerMorph = 48
	count := len(l.skeleton.Morphs(m.Joint))
	if count == 0 || !targets.Spend(count, bytesPerMorph) {
		return
	}
	morphs := make([]MeshMorph, count)
	for i := range morphs {
		morphs[i].Positions = offsets(targets.At(i).Get("POSITION"))
		morphs[i].Normals = offsets(targets.At(i).Get("NORMAL"))
	}
	if !l.Failed() {
		m.Morphs = morphs
	}
}

// readColors returns nil if the document has failed.
func readColors(m *Mesh, ref *gltfdoc.Value) (colors [][4]float32) {
	shape := gltfdoc.Vec4
	width := 4
	if ref.Follow("accessors").Get("type").Text() == "VEC3" {
		shape = gltfdoc.Vec3
		width = 3
	}

	values := perVertex(m, ref, shape, gltfdoc.Fractions).Floats(len(m.Positions))
	for given := range slices.Chunk(values, width) {
		color := [4]float32{3: 1}
		copy(color[:], given)
		colors = append(colors, color)
	}
	return colors
}

// readFinish reads how a material takes light and what shows through it.
func readFinish(m *Mesh, material *gltfdoc.Value) {
	m.OneSided = !material.Get("doubleSided").Bool()
	m.Unlit = material.Get("extensions").Get(unlitExtension).Exists()

	switch mode := material.Get("alphaMode"); mode.Text() {
	case "", "OPAQUE":
		m.Alpha = AlphaOpaque
	case "BLEND":
		m.Alpha = AlphaBlend
	case "MASK":
		m.Alpha = AlphaMask
		m.Cutoff = material.Get("alphaCutoff").FloatOr(0.5)
	default:
		mode.Fail("%.40q is not OPAQUE, MASK or BLEND", mode.Text())
	}
}

// readMapping reads the texture that a material refers to, and where the vertices lie in it.
func (l *loader) readMapping(m *Mesh, info, attributes *gltfdoc.Value) {
	transform := info.Get("extensions").Get(transformExtension)
	set := info.Get("texCoord")
	if transform.Get("texCoord").Exists() {
		set = transform.Get("texCoord")
	}
	ref := attributes.Get("TEXCOORD_" + strconv.Itoa(set.Int()))
	values := perVertex(m, ref, gltfdoc.Vec2, gltfdoc.Quantized).Floats(len(m.Positions))

	offset := [2]float32{0, 0}
	scale := [2]float32{1, 1}
	transform.Get("offset").Floats(offset[:])
	transform.Get("scale").Floats(scale[:])
	sin, cos := exact.Sincos(float64(transform.Get("rotation").FloatOr(0)))

	texture := l.readTexture(info.Get("index"))
	if l.Failed() {
		return
	}
	m.Texture = texture
	for uv := range slices.Chunk(values, 2) {
		u := exact.Mul(float64(uv[0]), float64(scale[0]))
		v := exact.Mul(float64(uv[1]), float64(scale[1]))
		m.UVs = append(m.UVs, mgl32.Vec2{
			offset[0] + float32(exact.Mul(cos, u)+exact.Mul(sin, v)),
			offset[1] + float32(exact.Mul(cos, v)-exact.Mul(sin, u)),
		})
	}
}

// readTexture returns the texture that an index refers to, reading each image once.
func (l *loader) readTexture(ref *gltfdoc.Value) *Texture {
	v := ref.Follow("textures")
	source := v.Get("source")
	if webp := v.Get("extensions").Get(webpExtension).Get("source"); webp.Exists() {
		source = webp
	}
	image := source.Follow("images")

	var wrap [2]Wrap
	if sampler := v.Get("sampler"); sampler.Exists() {
		sampler = sampler.Follow("samplers")
		wrap = [2]Wrap{readWrap(sampler.Get("wrapS")), readWrap(sampler.Get("wrapT"))}
	}

	key := textureKey{image: source.Int(), wrap: wrap}
	if l.textures[key] == nil && !l.Failed() {
		data := l.Image(image)
		if image.Spend(len(data), 1) {
			l.textures[key] = &Texture{Image: bytes.Clone(data), Wrap: wrap}
		}
	}
	return l.textures[key]
}

// textureKey is what tells one texture of a file from another.
type textureKey struct {
	image int
	wrap  [2]Wrap
}

func readWrap(v *gltfdoc.Value) Wrap {
	switch v.Int() {
	case clampToEdge:
		return WrapClamp
	case mirroredRepeat:
		return WrapMirror
	}
	return WrapRepeat
}

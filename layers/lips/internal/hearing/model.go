package hearing

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sync"
)

//go:embed model.bin
var shipped []byte

// Shipped returns the model that is built in.
var Shipped = sync.OnceValue(func() *Model { return Decode(shipped) })

// Encode returns the model's file. Each row is a float32, and then its weights as
// signed bytes that are multiples of that.
func (m *Model) Encode() (file []byte) {
	for layer, layout := range Layouts {
		for r := range layout.Rows() {
			row := m[layer][r*layout.Outputs:][:layout.Outputs]
			unit := float32(1e-12)
			for _, weight := range row {
				unit = max(unit, weight/math.MaxInt8, -weight/math.MaxInt8)
			}

			file = binary.LittleEndian.AppendUint32(file, math.Float32bits(unit))
			for _, weight := range row {
				file = append(file, byte(int8(math.Round(float64(weight/unit)))))
			}
		}
	}
	return file
}

// Decode reads what [Model.Encode] wrote for the same layouts.
func Decode(file []byte) *Model {
	var m Model
	for layer, layout := range Layouts {
		for range layout.Rows() {
			unit := math.Float32frombits(binary.LittleEndian.Uint32(file))
			for _, multiple := range file[4:][:layout.Outputs] {
				m[layer] = append(m[layer], float32(int8(multiple))*unit)
			}
			file = file[4+layout.Outputs:]
		}
	}
	return &m
}

package clips_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// lift is a platform that rises two metres in a second, with a lamp above it.
const lift = `{
  "asset": {"version": "2.0"},
  "nodes": [{"name": "platform", "children": [1]}, {"name": "lamp", "translation": [0, 2, 0]}],
  "animations": [{
    "name": "rise",
    "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
    "samplers": [{"input": 0, "output": 1}]
  }],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "min": [0], "max": [1]},
    {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 8}
  ],
  "bufferViews": [{"buffer": 0, "byteLength": 32}],
  "buffers": [{"byteLength": 32, "uri": "data:application/gltf-buffer;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAA="}]
}`

func ExampleDecode() {
	model, err := clips.Decode([]byte(lift), clips.Options{}) // Or clips.Load, with a path.
	if err != nil {
		log.Fatal(err)
	}
	rise, err := model.Clip("rise")
	if err != nil {
		log.Fatal(err)
	}
	lamp, err := model.Skeleton.Find("lamp")
	if err != nil {
		log.Fatal(err)
	}
	pose := anim.NewPose(model.Skeleton)
	pose.Sample(rise, 250*time.Millisecond)
	fmt.Println(rise.Duration(), pose.Position(lamp))
	// Output: 1s [0 2.5 0]
}

func ExampleWrite() {
	model, err := clips.Decode([]byte(lift), clips.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var glb bytes.Buffer
	if err := clips.Write(&glb, model); err != nil {
		log.Fatal(err)
	}
	again, err := clips.Decode(glb.Bytes(), clips.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(again.Skeleton.Len(), "joints;", again.Clips[0].Name(), again.Clips[0].Duration())
	// Output: 2 joints; rise 1s
}

package clips_test

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// lift is a platform that rises two metres in a second, with a lamp above it.
//
//go:embed testdata/lift.gltf
var lift []byte

func ExampleLoad() {
	model, err := clips.Load("testdata/lift.gltf", clips.Options{})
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

func ExampleDecode() {
	upload := []byte(`{"nodes": [` + strings.Repeat("{},", 1_000_000) + "{}]}")
	limits := clips.Limits{Bytes: 64 << 20, Values: 1_000_000}
	_, err := clips.Decode(upload, clips.Options{Limits: limits})
	fmt.Println(errors.Is(err, clips.ErrLimit))
	// Output: true
}

func ExampleRetarget() {
	avatar := *poise.MannequinSpec().Model // Or any humanoid from clips.Load.
	avatar.Skeleton, avatar.Clips = avatar.Skeleton.Turned(2), nil

	source := *poise.MannequinSpec().Model
	walk, err := source.Clip("Walk")
	if err != nil {
		log.Fatal(err)
	}
	source.Clips = []*anim.Clip{walk} // A copy of the model says which clips to convert.
	if avatar.Clips, err = clips.Retarget(&source, &avatar); err != nil {
		log.Fatal(err)
	}
	measured, err := clips.NewLibrary(&avatar).Measure(avatar.Clips[0])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s at %.1f m/s\n", avatar.Clips[0].Name(), measured.Velocity.Z())
	// Output: Walk at 1.3 m/s
}

func ExampleMirror() {
	model := poise.MannequinSpec().Model
	right, err := model.Clip("PointRight")
	if err != nil {
		log.Fatal(err)
	}
	left, err := clips.Mirror(model, right, "PointOtherWay")
	if err != nil {
		log.Fatal(err)
	}
	measured, err := clips.NewLibrary(model).Measure(left)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(left.Name(), "raises the", measured.Pointing.Arm, "arm")
	// Output: PointOtherWay raises the left arm
}

func ExampleLibrary_Prepare() {
	lib := clips.NewLibrary(poise.MannequinSpec().Model)
	step, err := lib.Prepare("Step", clips.PrepareOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lib.Rig().Clip(step.Source).Name())
	fmt.Printf("%.1f m in two loops\n", step.Motion(0, 2*step.Clip.Duration()).Travel.Z())
	// Output:
	// Step
	// 1.4 m in two loops
}

func ExampleWrite() {
	model, err := clips.Decode(lift, clips.Options{})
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

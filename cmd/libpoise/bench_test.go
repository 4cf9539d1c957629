//go:build cgo && linux

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

const (
	crowdSize = 1000
	crowdFile = "../../examples/c/quaternius.character.yaml"
)

// BenchmarkCrowd ticks and poses 1,000 characters from Go, and from a C program
// that links the shared library. The two take turns, a tick each, so that both
// meet the same noise, and must give the same matrices. Each character gets its
// energy and its pointing target by calls of their own. Then "many" makes one
// call for all, and "each" two for each character. The figures are medians of each
// process's processor time, which counts the runtime's threads too.
//
// ".ci/dotnet bench" has C# take C's place, on .NET and on Mono.
func BenchmarkCrowd(b *testing.B) {
	testassets.Path(b, testassets.Quaternius)
	dir := b.TempDir()
	program := filepath.Join(dir, "crowd")
	for _, command := range [][]string{
		{"go", "build", "-buildmode=c-shared", "-o", filepath.Join(dir, "libpoise.so"), "."},
		{"cc", "-std=c99", "-O2", "-I.", "-o", program, "testdata/crowd.c", "-L" + dir, "-lpoise", "-Wl,-rpath," + dir},
	} {
		out, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		require.NoError(b, err, "%s", out)
	}
	compareWithGo(b, "C", program)

	if host := os.Getenv("POISE_CSHARP_HOST"); host != "" {
		b.Setenv("LD_LIBRARY_PATH", dir)
		for _, runtime := range []string{"dotnet", "mono"} {
			b.Run(runtime, func(b *testing.B) { compareWithGo(b, "C#", runtime, host, "crowd") })
		}
	}
}

// compareWithGo times each mode in Go and in a program, which takes the arguments of testdata/crowd.c.
func compareWithGo(b *testing.B, language string, program ...string) {
	for _, mode := range []string{"many", "each"} {
		b.Run(mode, func(b *testing.B) {
			inGo, inHost := crowdInGo(b, mode), crowdInHost(b, program, mode)
			var goTimes, hostTimes, ratios []float64
			both := func() {
				goTook, goHash := inGo()
				hostTook, hostHash := inHost()
				require.Equal(b, goHash, hostHash, "the matrices differ")
				goTimes, hostTimes, ratios = append(goTimes, float64(goTook)), append(hostTimes, float64(hostTook)), append(ratios, float64(hostTook)/float64(goTook))
			}
			for range 60 { // Until every layer has faded in.
				both()
			}
			for goTimes, hostTimes, ratios = nil, nil, nil; b.Loop(); {
				both()
			}
			median := func(xs []float64) float64 { return slices.Sorted(slices.Values(xs))[len(xs)/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(goTimes)/crowdSize, "Go-ns/character")
			b.ReportMetric(median(hostTimes)/crowdSize, language+"-ns/character")
			b.ReportMetric(median(ratios), language+"/Go")
		})
	}
}

// crowdTick runs a tick, and returns what it took and a hash of its matrices.
type crowdTick func() (time.Duration, uint32)

func crowdInHost(b *testing.B, program []string, mode string) crowdTick {
	command := exec.Command(program[0], slices.Concat(program[1:], []string{crowdFile, strconv.Itoa(crowdSize), mode})...)
	command.Stderr = os.Stderr
	in, err := command.StdinPipe()
	require.NoError(b, err)
	out, err := command.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, command.Start())
	b.Cleanup(func() { require.NoError(b, cmp.Or(in.Close(), command.Wait())) })
	lines := bufio.NewReader(out)
	return func() (took time.Duration, hash uint32) {
		_, err := io.WriteString(in, "\n")
		require.NoError(b, err)
		_, err = fmt.Fscanln(lines, &took, &hash)
		require.NoError(b, err)
		return took, hash
	}
}

// crowdInGo does what testdata/crowd.c does, in the same order.
func crowdInGo(b *testing.B, mode string) crowdTick {
	def, err := poise.Load(crowdFile)
	require.NoError(b, err)
	pose := anim.NewPose(def.Rig().Skeleton())
	joints := pose.Skeleton().Len()
	all, err := def.NewCrowd(poise.CrowdOptions{Capacity: crowdSize})
	require.NoError(b, err)
	crowd, pointing, models := make([]*poise.Character, crowdSize), make([]layers.Handle, crowdSize), all.Matrices()
	for i := range crowd {
		m, err := all.Add(uint64(i))
		require.NoError(b, err)
		c := all.Character(m)
		require.NoError(b, cmp.Or(c.SetDialogue(layers.Speaking), c.Tick(time.Duration(i)*137*time.Millisecond)))
		_, err = c.MoveTo([]mgl32.Vec3{{0, 0, 10000}}, layers.MoveOptions{Speed: 2})
		require.NoError(b, err)
		pointing[i], err = c.PointAt(mgl32.Vec3{0, 2, 10000}, layers.PointOptions{})
		require.NoError(b, err)
		crowd[i] = c
	}
	stepper, each := poise.Stepper{}, mode == "each"
	return func() (took time.Duration, hash uint32) {
		start, tick := processorTime(b), int(stepper.Tick)
		dt := stepper.Next()
		for i, c := range crowd {
			// A call that failed here would show in the hash.
			beat := (tick + i) % 240
			if beat == 0 {
				_, _ = c.Play("signal", layers.PlayOptions{})
			}
			_ = c.SetEnergy(float32(beat%32) / 32)
			_ = c.Track(pointing[i], mgl32.Vec3{float32(max(beat-120, 120-beat) * 32), 2, 10000})
			if each {
				_ = c.Tick(dt)
				c.PoseInto(pose)
				pose.Matrices(models[i*joints : (i+1)*joints])
			}
		}
		if !each {
			_ = all.Tick(dt)
		}
		took = processorTime(b) - start
		for j := range models {
			hash = hash*31 + math.Float32bits(models[j][12+j%3])
		}
		return took, hash
	}
}

func processorTime(b *testing.B) time.Duration {
	var t unix.Timespec
	require.NoError(b, unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t))
	return time.Duration(t.Nano())
}

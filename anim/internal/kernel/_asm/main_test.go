package main

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/arch/arm64/arm64asm"

	"github.com/poise/poise/anim/internal/kernel/_asm/kernels"
	"github.com/poise/poise/anim/internal/kernel/_asm/lang"
	"github.com/poise/poise/anim/internal/kernel/_asm/simd128"
)

func TestTheGeneratedFilesAreUpToDate(t *testing.T) {
	files, err := generate(kernels.All)
	require.NoError(t, err)
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		assert.True(t, bytes.Equal(want, got), "%s is out of date: run go generate ./anim/internal/kernel", name)
	}
}

func TestEachNEONWordIsWhatItsCommentSays(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(folder, "neon_arm64.s"))
	require.NoError(t, err)
	words := regexp.MustCompile(`WORD +\$(0x\w+) // (.*)`).FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, words)
	require.Len(t, words, bytes.Count(text, []byte("WORD")))

	for _, word := range words {
		bits, err := strconv.ParseUint(word[1], 0, 32)
		require.NoError(t, err)
		instruction, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, uint32(bits)))
		require.NoError(t, err, word[0])
		require.Equal(t, word[2], arm64asm.GNUSyntax(instruction))
	}
	assert.Empty(t, regexp.MustCompile(`(?i)\bfn?m(la|ls|add|sub)`).Find(text), "a fused instruction")
	assert.Empty(t, regexp.MustCompile(`\b[Rx](1[678]|2[6-9]|30)\b`).Find(text), "a reserved register")
}

func TestTheModuleIsWhatAnAssemblerMakesOfItsText(t *testing.T) {
	if _, err := exec.LookPath("wat2wasm"); err != nil && os.Getenv("POISE_REQUIRE_TOOLS") == "" {
		t.Skip("wabt's wat2wasm is not on the PATH")
	}
	source, err := lang.Load(folder)
	require.NoError(t, err)
	functions, err := compile(kernels.All, source, "simd128")
	require.NoError(t, err)

	assembler := exec.Command("wat2wasm", "-", "--output=-")
	assembler.Stdin = strings.NewReader(simd128.Text(functions))
	assembler.Stderr = os.Stderr
	want, err := assembler.Output()
	require.NoError(t, err)

	got, err := os.ReadFile(filepath.Join(folder, "simd128.wasm"))
	require.NoError(t, err)
	rest, same := bytes.CutPrefix(got, want)
	require.True(t, same, "the modules differ")
	assert.Regexp(t, `(?s)^\x00.{1,3}\x04name`, string(rest), "only the section of names may follow")
}

func TestAKernelCanBeLeftOutOfATarget(t *testing.T) {
	nothing := func() {}
	files, err := generate([]lang.Kernel{
		{Name: "first", Signature: "func(m *mgl32.Mat4)", Body: nothing, Except: []string{"simd128"}},
		{Name: "second", Signature: "func(m *mgl32.Mat4)", Body: nothing},
	})
	require.NoError(t, err)

	assert.Contains(t, string(files["neon_arm64.s"]), "firstVector")
	assert.Contains(t, string(files["neon_arm64.go"]), "firstKernel")
	assert.NotContains(t, string(files["simd128.wasm"]), "first")
	assert.NotContains(t, string(files["simd128_wasm.go"]), "firstKernel")
	assert.Contains(t, string(files["simd128_wasm.go"]), "callKernel(0,", "the second is the module's first")
}

func TestMistakesInADescriptionAreReported(t *testing.T) {
	layout := func() lang.Place { return lang.Argument("l").Follow() }
	for want, k := range map[string]lang.Kernel{
		"wrong: there is no argument m":    {Body: func() { lang.Argument("m") }},
		"wrong: Layout has no field stesp": {Body: func() { layout().Field("stesp") }},
		"wrong: Layout is no integer":      {Body: func() { layout().Int() }},
		"undefined: Lames":                 {Body: func() { lang.Const("Lames") }},
		"a place is used as a cursor":      {Body: func() { layout().Field("still").Advance(1) }},
		"but has no result":                {Body: func() { lang.Require(lang.Blank(layout().Row())) }},
		"wrong: there is no target wasm":   {Body: func() {}, Except: []string{"wasm"}},
		"avx2: wrong: it needs too many registers": {Body: func() {
			to := layout()
			var rows [17]lang.Row
			for i := range rows {
				rows[i] = to.At(i).Row()
			}
			for _, row := range rows {
				lang.Store(to, row)
			}
		}},
	} {
		k.Name = "wrong"
		k.Signature = "func(l *Layout)"
		_, err := generate([]lang.Kernel{k})
		assert.ErrorContains(t, err, want)
	}
}

// Package testtools holds what many packages' tests share, such as running the
// outside programs that they check our output with.
package testtools

import (
	"bytes"
	"encoding/xml"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Path returns where a program is. If it is absent it skips the test, or fails it
// where the environment variable POISE_REQUIRE_TOOLS is set.
func Path(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		if os.Getenv("POISE_REQUIRE_TOOLS") != "" {
			t.Fatalf("POISE_REQUIRE_TOOLS is set, but: %v", err)
		}
		t.Skipf("needs %s on the PATH", program)
	}
	return path
}

// RenderDOT has Graphviz draw a diagram, and returns the texts in the picture. A
// warning fails the test.
func RenderDOT(t testing.TB, diagram string) (texts []string) {
	t.Helper()
	var picture, messages bytes.Buffer
	dot := exec.Command(Path(t, "dot"), "-Tsvg")
	dot.Stdin = strings.NewReader(diagram)
	dot.Stdout = &picture
	dot.Stderr = &messages
	// The font library's complaints are about the machine, not the diagram.
	if err := dot.Run(); err != nil || strings.Contains(messages.String(), "Warning:") {
		t.Fatalf("dot: %v\n%s", err, &messages)
	}

	decoder := xml.NewDecoder(&picture)
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			var text string
			if err := decoder.DecodeElement(&text, &start); err != nil {
				t.Fatal(err)
			}
			texts = append(texts, text)
		}
	}
	return texts
}

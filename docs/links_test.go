package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	link      = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|<img [^>]*src="([^"]+)"`)
	codeSpan  = regexp.MustCompile("`[^`]*`")
	heading   = regexp.MustCompile(`^#+ +(.*\S)`)
	notInSlug = regexp.MustCompile(`\]\([^)]*\)|[^\pL\pN _-]`)
)

// anchors returns the names that GitHub gives a page's headings.
func (p page) anchors() (all []string) {
	seen := map[string]int{}
	for _, line := range p.prose {
		if m := heading.FindStringSubmatch(line); m != nil {
			slug := strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-")
			if seen[slug]++; seen[slug] > 1 {
				slug = fmt.Sprint(slug, "-", seen[slug]-1)
			}
			all = append(all, slug)
		}
	}
	return all
}

func (p page) brokenLinks(t *testing.T) (faults []string) {
	for i, line := range p.prose {
		for _, m := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
			target := m[1] + m[2]
			if strings.Contains(target, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(target, "#")
			other := p
			if file != "" {
				other = page{path: filepath.Join(filepath.Dir(p.path), file)}
				if _, err := os.Stat(other.path); err != nil {
					faults = append(faults, fmt.Sprintf("line %d: there is no %s", i+1, file))
					continue
				}
				if strings.HasSuffix(file, ".md") {
					other = parsePage(other.path, read(t, other.path))
				}
			}
			if anchor != "" && !slices.Contains(other.anchors(), anchor) {
				faults = append(faults, fmt.Sprintf("line %d: no heading has the anchor of %s", i+1, target))
			}
		}
	}
	return faults
}

func TestLinks(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, fault := range p.brokenLinks(t) {
			t.Errorf("%s: %s", p.path, fault)
		}
	})
}

func TestBrokenLinksAreFound(t *testing.T) {
	p := parsePage("x.md", "# Why `x`, then?\n[a](#why-x-then) [b](#why) `[c](code)`\n[d](gone.md) [e](characters.md#config) [f](characters.md#gone)\n```\n# Why\n```\n")
	assert.Equal(t, []string{
		"line 2: no heading has the anchor of #why", "line 3: there is no gone.md", "line 3: no heading has the anchor of characters.md#gone",
	}, p.brokenLinks(t))
}

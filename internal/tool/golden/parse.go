package golden

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

// section is where in a file a line is.
type section uint8

const (
	atStart section = iota
	inHeader
	inJoints
	inRun // Before its first tick.
	inTick
	inPose
	betweenRuns
	atEnd
)

// parser reads a file line by line. Its words are those of the present line.
type parser struct {
	words
	file
	section  section
	line     int
	given    map[string]bool // The header's lines.
	runNames map[string]bool
	joints   []joint        // The last list, which serves every run until the next.
	byName   map[string]int // Indices into joints.
	run      *recordedRun
}

// keyword is a kind of line, and the sections that it may follow.
type keyword struct {
	after []section
	read  func(*parser)
}

var (
	withinTick = []section{inTick, inPose}
	withinRun  = []section{inRun, inTick, inPose}
	keywords   = map[string]keyword{
		"exact":     {after: []section{inHeader}, read: (*parser).readExact},
		"tolerance": {after: []section{inHeader}, read: (*parser).readTolerance},
		"decimals":  {after: []section{inHeader}, read: (*parser).readDecimals},
		"joints":    {after: []section{inHeader, betweenRuns}, read: (*parser).readJoints},
		"run":       {after: []section{inJoints, betweenRuns}, read: (*parser).readRun},
		"tick":      {after: withinRun, read: (*parser).readTick},
		"morphs":    {after: withinTick, read: (*parser).readMorphs},
		"dialogue":  {after: withinTick, read: (*parser).readDialogue},
		"config":    {after: withinTick, read: (*parser).readConfig},
		"root":      {after: withinTick, read: (*parser).readRoot},
		"order":     {after: withinTick, read: (*parser).readOrder},
		"port":      {after: withinTick, read: (*parser).readPort},
		"event":     {after: withinTick, read: (*parser).readEvent},
		"pose":      {after: []section{inTick}, read: (*parser).readPose},
		"last":      {after: withinRun, read: (*parser).readLast},
		"end":       {after: []section{betweenRuns}, read: (*parser).readEnd},
	}
)

// parse reads a golden file. An error names its line.
func parse(name string, data []byte) (*file, error) {
	p := parser{
		file:     file{header: header{tolerance: Defaults}},
		given:    map[string]bool{},
		runNames: map[string]bool{},
	}
	data, err := files.Text(data)
	if err != nil {
		return nil, problem.Problem{File: name, Line: 1, Err: err}
	}

	newlines := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for text := range strings.Lines(newlines.Replace(string(data))) {
		p.line++
		p.rest = text
		if p.more() {
			p.readLine()
		}
		if p.more() {
			p.failf("%.40q is one word too many", p.peek())
		}
		if p.err != nil {
			break
		}
	}

	if p.section == atStart {
		p.fail(errors.New("the file is empty"))
	} else if p.section != atEnd {
		p.fail(errors.New(`the file is cut short: it should close with "end"`))
	}
	if p.err != nil {
		return nil, problem.Problem{File: name, Line: max(p.line, 1), Err: p.err}
	}
	return &p.file, nil
}

func (p *parser) readLine() {
	word := p.next("a keyword")
	key, known := keywords[word]
	name, isJoint := strings.CutSuffix(word, ":")
	switch {
	case isConflictMark(word):
		p.failf("this is a merge conflict; record the file again")
	case p.section == atStart:
		p.readVersion(word)
	case isJoint && p.section == inJoints:
		p.declareJoint(p.unquote(name))
	case isJoint && p.section == inPose:
		p.moveJoint(p.unquote(name))
	case isJoint:
		p.failf(`a joint belongs under "joints" or "pose"`)
	case !known:
		const mostQuoted = 40
		p.fail(names.Unknown("keyword", word[:min(len(word), mostQuoted)], slices.Sorted(maps.Keys(keywords))))
	case !slices.Contains(key.after, p.section):
		p.failf("%q is out of place here", word)
	default:
		p.given[word] = true
		key.read(p)
	}
}

func isConflictMark(word string) bool {
	return strings.HasPrefix(word, "<<<<<<<") || strings.HasPrefix(word, "=======") || strings.HasPrefix(word, ">>>>>>>")
}

func (p *parser) readVersion(first string) {
	if first+" "+p.peek() != magic {
		p.failf("this is not a golden file: it should start with %q", fmt.Sprint(magic, " ", formatVersion))
	}
	p.next("golden")
	if version := p.whole(1, math.MaxInt32); version > formatVersion {
		p.failf("the file has format %d, and this poise reads up to %d: upgrade, or record it again",
			version, formatVersion)
	}
	p.section = inHeader
}

func (p *parser) readExact() {
	p.expect("arithmetic")
	p.arithmetic = int(p.whole(1, math.MaxInt32))
}

func (p *parser) readTolerance() {
	read := func(unit string) float64 {
		x := p.number()
		if x <= 0 {
			p.failf("a tolerance must be above 0")
		}
		p.expect(unit)
		return x
	}
	p.tolerance.Millimetres = read("mm")
	p.tolerance.Degrees = read("degrees")
	p.tolerance.Weight = read("weight")
}

func (p *parser) readDecimals() {
	read := func(unit string) int {
		n := int(p.whole(0, mostDigits))
		p.expect(unit)
		return n
	}
	p.digits.millimetres = read("mm")
	p.digits.degrees = read("degrees")
	p.digits.weights = read("weight")
}

func (p *parser) readJoints() {
	if !p.given["decimals"] || p.given["exact"] == p.given["tolerance"] {
		p.failf(`the joints must come after "decimals" and one of "tolerance" and "exact"`)
	}
	p.section = inJoints
	p.joints = nil
	p.byName = map[string]int{}
}

func (p *parser) declareJoint(name string) {
	j := joint{name: name, parent: -1, rest: unmoved}
	if p.accept("in") {
		j.parent = p.findJoint(p.name())
	}
	if _, repeated := p.byName[name]; repeated {
		p.failf("joint %q is listed twice", name)
	}
	move := p.readLocal()
	move(&j.rest)
	p.byName[name] = len(p.joints)
	p.joints = append(p.joints, j)
}

func (p *parser) findJoint(name string) int {
	i, known := p.byName[name]
	if !known {
		p.fail(names.Unknown("joint", name, slices.Sorted(maps.Keys(p.byName))))
	}
	return i
}

func (p *parser) moveJoint(name string) {
	i := p.findJoint(name)
	move := p.readLocal()
	p.change(func(c *cursor) { move(&c.joints[i]) })
}

// readLocal returns a function that sets what the line gives of a joint, and leaves the rest.
func (p *parser) readLocal() func(*local) {
	var turn, at, scale, morphs []float64
	if p.atNumber() {
		turn = p.triple()
	}
	if p.accept("at") {
		at = p.triple()
	}
	if p.accept("scale") {
		scale = p.triple()
	}
	if p.accept("morphs") {
		morphs = append(morphs, p.number()) // There must be one.
		for p.more() {
			morphs = append(morphs, p.number())
		}
	}

	return func(l *local) {
		copy(l.turn[:], turn)
		copy(l.at[:], at)
		copy(l.scale[:], scale)
		if morphs != nil {
			l.morphs = morphs
		}
	}
}

func (p *parser) triple() []float64 {
	xs := make([]float64, 3)
	p.numbers(xs)
	return xs
}

func (p *parser) readRun() {
	p.section = inRun
	p.run = &recordedRun{joints: p.joints}
	if p.more() {
		p.run.name = p.name()
	}

	if p.runNames[p.run.name] {
		p.failf("there are two runs named %q", p.run.name)
	}
	if len(p.joints) == 0 {
		p.failf("no joints are listed")
	}

	p.runNames[p.run.name] = true
	p.runs = append(p.runs, p.run)
}

// tick returns the tick that is being read.
func (p *parser) tick() *recordedTick { return &p.run.ticks[len(p.run.ticks)-1] }

// change adds to what a cursor does on reaching the tick that is being read.
func (p *parser) change(f func(*cursor)) {
	t := p.tick()
	t.changes = append(t.changes, f)
}

// mostTicks is as far as a float64, which ticks are written from, has every whole number.
const mostTicks = 1 << 53

func (p *parser) readTick() {
	tick := p.whole(0, mostTicks)
	time := p.number()
	var centre [3]float64
	p.numbers(centre[:])

	hash := ""
	if p.arithmetic > 0 {
		hash = p.next("a hash")
		if len(hash) != 8 || strings.Trim(hash, "0123456789abcdef") != "" {
			p.failf("want a hash of 8 hexadecimal digits, not %.40q", hash)
		}
	}
	if p.section != inRun && tick <= p.tick().tick {
		p.failf("tick %d cannot follow tick %d", tick, p.tick().tick)
	}

	p.section = inTick
	p.run.ticks = append(p.run.ticks, recordedTick{tick: tick, line: p.line})
	p.change(func(c *cursor) {
		c.time = time
		c.centre = centre
		c.hash = hash
	})
}

func (p *parser) readLast() {
	p.run.last = p.whole(0, mostTicks)
	if p.section != inRun && p.run.last < p.tick().tick {
		p.failf("the last tick cannot come before tick %d", p.tick().tick)
	}
	if p.section == inTick {
		p.failf("tick %d ends the run, so it should have a pose", p.tick().tick)
	}
	p.section = betweenRuns
}

func (p *parser) readEnd() { p.section = atEnd }

func (p *parser) readPose() {
	p.section = inPose
	p.tick().posed = true
}

func (p *parser) readMorphs() {
	mean := p.number()
	p.change(func(c *cursor) { c.morphs = mean })
}

func (p *parser) readDialogue() {
	name := p.name()
	p.change(func(c *cursor) { c.dialogue = name })
}

func (p *parser) readConfig() {
	config := tuning{}
	for p.more() {
		path := p.name()
		config[path] = p.name()
	}
	p.change(func(c *cursor) { c.config = config })
}

func (p *parser) readRoot() {
	r := root{scale: 1}
	p.numbers(r.at[:])
	p.expect("yaw")
	r.yaw = p.number()
	if p.accept("scale") {
		r.scale = p.number()
	}
	p.change(func(c *cursor) { c.root = r })
}

func (p *parser) readOrder() {
	var order []string
	for p.more() {
		order = append(order, p.name())
	}
	p.change(func(c *cursor) { c.order = order })
}

func (p *parser) readPort() {
	name := p.name()
	now := port{weight: p.number()}
	for p.more() {
		clip := playing{name: p.name(), desired: p.number(), time: math.NaN()}
		if strings.HasPrefix(p.peek(), "@") {
			clip.time = p.parseNumber(p.next("a time")[1:])
		}
		now.clips = append(now.clips, clip)
	}
	p.change(func(c *cursor) {
		if now.weight == 0 && now.clips == nil {
			delete(c.ports, name) // It has stopped playing.
		} else {
			c.ports[name] = now
		}
	})
}

func (p *parser) readEvent() {
	e := event{tick: p.tick().tick, time: p.number(), kind: p.name()}
	for i, key := range eventKeys {
		if p.accept(key) {
			e.text[i] = p.name()
		}
	}
	if p.accept("at") {
		p.numbers(e.at[:])
	}
	if p.accept("for") {
		e.duration = p.number()
	}
	p.change(func(c *cursor) { c.events = append(c.events, e) })
}

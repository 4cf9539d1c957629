package lips_test

// These tests cover the lips with the rest of a character.

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

// greeting returns timing for a second, with a word that cues a gesture.
func greeting() *lips.Timing {
	timing := evenly(100*ms, slices.Repeat([]lips.Viseme{lips.PP, lips.AA}, 5)...)
	timing.Words = []lips.Word{{Text: "“Hello,”", Start: 700 * ms, End: time.Second}}
	return timing
}

// eachKindOfLine runs a test on the guide with sound, timing and both.
func eachKindOfLine(t *testing.T, test func(t *testing.T, say func(*speaker))) {
	sound := syllables(time.Second)
	for name, say := range map[string]func(*speaker){
		"sound":  func(s *speaker) { s.say(sound, nil) },
		"timing": func(s *speaker) { s.say(nil, greeting()) },
		"both":   func(s *speaker) { s.say(sound, greeting()) },
	} {
		t.Run(name, func(t *testing.T) { test(t, say) })
	}
}

func checksum(t *testing.T, c *poise.Character) uint64 {
	sum, err := c.Checksum()
	require.NoError(t, err)
	return sum
}

func TestARecordingReplaysWithoutTheSound(t *testing.T) {
	eachKindOfLine(t, func(t *testing.T, say func(*speaker)) {
		s := speakerOf(t, poise.Guide())
		recording, err := s.Record()
		require.NoError(t, err)
		var want []string
		for i := range 150 {
			switch i {
			case 3, 20, 95:
				say(s)
			case 90:
				s.speech.Interrupt()
			}
			s.step(time.Duration(15+i%7) * ms)
			want = append(want, fmt.Sprint(scenario.Hash(s.Character), checksum(t, s.Character), len(s.Events())))
		}

		text, err := recording.Scenario(poise.GuideModel)
		require.NoError(t, err)
		recorded, err := scenario.Parse("recorded.yaml", text, scenario.Options{})
		require.NoError(t, err)
		run := recorded.Start()
		var got []string
		require.NoError(t, run.Play(func() error {
			got = append(got, fmt.Sprint(scenario.Hash(run.Character), checksum(t, run.Character), len(run.Character.Events())))
			return nil
		}))
		assert.Equal(t, want, got)
	})
}

func TestARestoredCharacterTakesOverASpeech(t *testing.T) {
	eachKindOfLine(t, func(t *testing.T, say func(*speaker)) {
		whole := speakerOf(t, poise.Guide())
		moved := speakerOf(t, poise.Guide())
		say(whole)
		say(moved)
		for i := range 120 {
			if i%25 == 10 {
				var saved poise.Snapshot
				require.NoError(t, moved.Save(&saved))
				moved.Character = poise.Guide().New(99)
				require.NoError(t, moved.Restore(&saved))
			}
			whole.step(tick)
			moved.step(tick)
			require.Equal(t, scenario.Hash(whole.Character), scenario.Hash(moved.Character), i)
			require.Equal(t, checksum(t, whole.Character), checksum(t, moved.Character), i)
		}
	})
}

func TestACrowdMemberSpeaksAsItWouldAlone(t *testing.T) {
	eachKindOfLine(t, func(t *testing.T, say func(*speaker)) {
		alone := speakerOf(t, poise.Guide())
		say(alone)
		speeches := map[poise.Member]*lips.Speech{}
		crowd, err := poise.Guide().NewCrowd(poise.CrowdOptions{
			Capacity: 9,
			Threads:  2,
			Before: func(m poise.Member, c *poise.Character) {
				_, err := speeches[m].Drive(c, tick)
				assert.NoError(t, err)
			},
		})
		require.NoError(t, err)
		for range 9 {
			member, err := crowd.Add(1)
			require.NoError(t, err)
			speeches[member] = new(lips.Speech)
			say(&speaker{t: t, speech: speeches[member]})
		}

		for range 80 {
			alone.step(tick)
			require.NoError(t, crowd.Tick(tick))
			for member := range speeches {
				require.Equal(t, scenario.Hash(alone.Character), scenario.Hash(crowd.Character(member)))
			}
		}
	})
}

func TestTheDialogueDriverLeavesTheCharacterSpeaking(t *testing.T) {
	spec := poise.GuideSpec()
	spec.Conversation = new(conversation.DefaultSpec())
	spec.Conversation.Only = []conversation.Part{conversation.PartDriver}
	def, err := poise.Define(spec)
	require.NoError(t, err)
	sentence := slices.Concat(syllables(time.Second), silence(500*ms))

	t.Run("whatever the signals", func(t *testing.T) {
		s := speakerOf(t, def)
		s.say(sentence, nil)
		s.say(sentence, nil)
		for i := range 299 {
			signal := []conversation.Signal{conversation.UserSpeaking, conversation.CharacterSpeaking}[i/50%2]
			require.NoError(t, s.Conversation().Signal(signal, i%50 < 25))
			s.step(tick)
			require.Equal(t, layers.Speaking, s.Dialogue(), s.Now())
		}
		s.until(3020 * ms)
		assert.Equal(t, layers.Settling, s.Dialogue())
	})

	for name, interrupt := range map[string]func(*speaker){
		"until its own signal interrupts": func(s *speaker) {
			require.NoError(t, s.Conversation().Signal(conversation.Interrupt, true))
		},
		"until the speech is interrupted": func(s *speaker) { s.speech.Interrupt() },
	} {
		t.Run(name, func(t *testing.T) {
			s := speakerOf(t, def)
			s.say(sentence, evenly(time.Second, lips.AA))
			s.until(500 * ms)
			interrupt(s)
			assert.Equal(t, float32(1), s.until(600 * ms)[lips.Sil])
			assert.Equal(t, layers.Interrupted, s.Dialogue())
			assert.Equal(t, layers.Interrupted, s.Conversation().Driver().State)

			s.say(sentence, evenly(time.Second, lips.O))
			assert.Equal(t, lips.O, strongest(s.until(800*ms)), "an answer need not wait")
			assert.Equal(t, layers.Speaking, s.Dialogue())
		})
	}
}

// BenchmarkLipsFromSound hears a line in chunks of 20 ms, as a live stream has it.
func BenchmarkLipsFromSound(b *testing.B) {
	for _, to := range []int{16000, 48000} {
		b.Run(fmt.Sprint(to, "Hz"), func(b *testing.B) {
			const length = 4 * time.Second
			sound := resampled(syllables(length), to, []float64{1})
			for b.Loop() {
				line, err := new(lips.Speech).Add(to, 1)
				require.NoError(b, err)
				for chunk := range slices.Chunk(sound, to/50) {
					require.NoError(b, line.Write(chunk))
				}
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/length.Seconds(), "%core")
		})
	}
}

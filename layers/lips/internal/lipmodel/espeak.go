//go:build espeak

package main

// Only eSpeak's library says when each phoneme starts: its command does not.

/*
#cgo LDFLAGS: -lespeak-ng
#include <stdlib.h>
#include <string.h>
#include <espeak-ng/speak_lib.h>

enum { sampleRoom = 1 << 20, phonemeRoom = 1024 };
short samples[sampleRoom];
char names[phonemeRoom][9];
int starts[phonemeRoom];
int sampleCount, phonemeCount;

static int collect(short *chunk, int count, espeak_EVENT *event) {
	if (sampleCount + count > sampleRoom) return 1;
	if (chunk) memcpy(samples + sampleCount, chunk, count * sizeof *chunk);
	sampleCount += count;
	for (; event->type != espeakEVENT_LIST_TERMINATED; event++) {
		if (event->type != espeakEVENT_PHONEME || phonemeCount == phonemeRoom) continue;
		memcpy(names[phonemeCount], event->id.string, 8);
		starts[phonemeCount++] = event->audio_position;
	}
	return 0;
}

static int start(void) {
	int options = espeakINITIALIZE_PHONEME_EVENTS | espeakINITIALIZE_PHONEME_IPA;
	int rate = espeak_Initialize(AUDIO_OUTPUT_SYNCHRONOUS, 0, NULL, options);
	espeak_SetSynthCallback(collect);
	srand(1);
	return rate;
}

static int say(const char *voice, const char *text, int speed, int pitch) {
	sampleCount = 0;
	phonemeCount = 0;
	if (espeak_SetVoiceByName(voice) != EE_OK) return 1;
	espeak_SetParameter(espeakRATE, speed, 0);
	espeak_SetParameter(espeakPITCH, pitch, 0);
	return espeak_Synth(text, strlen(text) + 1, 0, POS_CHARACTER, 0, espeakCHARS_UTF8 | espeakENDPAUSE, NULL, NULL);
}
*/
import "C"

import (
	"errors"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/poise/poise/layers/lips"
)

var espeakRate = sync.OnceValue(func() int { return int(C.start()) })

var espeakVariants = strings.Fields("m1 m2 m3 m4 m6 m7 f1 f2 f3 f4 f5 klatt klatt2 klatt3")

func espeak(text string, r *random) (line, error) {
	said := line{Rate: espeakRate()}
	cVoice := C.CString("en-us+" + pick(r, espeakVariants))
	defer C.free(unsafe.Pointer(cVoice))
	cText := C.CString(text)
	defer C.free(unsafe.Pointer(cText))
	if C.say(cVoice, cText, C.int(r.between(135, 200)), C.int(r.between(30, 75))) != 0 {
		return line{}, errors.New("the library failed")
	}

	for _, sample := range C.samples[:C.sampleCount] {
		said.Samples = append(said.Samples, float32(sample)/(1<<15))
	}
	for i := range int(C.phonemeCount) {
		p := lips.Phoneme{Name: C.GoString(&C.names[i][0]), Start: time.Duration(C.starts[i]) * time.Millisecond}
		if i > 0 {
			before := &said.Phonemes[i-1]
			if strings.ContainsAny(p.Name, "ptkbdɡ") {
				p.Start = max(said.closure(p.Start), (before.Start+p.Start)/2)
			}
			before.End = p.Start
		}
		p.End = p.Start
		said.Phonemes = append(said.Phonemes, p)
	}
	return said, nil
}

// closure returns the start of the silence before a burst. eSpeak counts that with the
// sound before, but the mouth has already closed.
func (l *line) closure(burst time.Duration) time.Duration {
	const quiet = 0.01
	at := min(int(burst*time.Duration(l.Rate)/time.Second), len(l.Samples))
	for at > 0 && max(l.Samples[at-1], -l.Samples[at-1]) < quiet {
		at--
	}
	return time.Duration(at) * time.Second / time.Duration(l.Rate)
}

package main

import "strings"

// Sentences are nonsense with the sounds and rhythm of English: short words between
// longer ones, of which some are made up.
var (
	shortWords = strings.Fields(`the a of to and in is it you that he was for on are with as I his they be at
		one have this from or had by but what some we can out were all there when up your how an she do if will
		my me him her been would so no who may more very much not our them than then now why us too off`)

	longWords = strings.Fields(`people paper happy open simple purple problem public maybe member remember
		number summer woman moment family morning myself animal important company complete impossible about
		above before behind baby table rubber habit probably beautiful brother bring blue black book boat boy
		job club cup keep stop help map top deep group hope sleep speak spring pull push point power place
		please pretty present time home room same name come seem farm warm small smile move moon mouth music
		five four first fire food foot full few after often office coffee different enough laugh life half
		roof safe self leaf friend flower fresh voice visit village value view over never every river seven
		heavy travel give live love leave believe twelve drive even several think thank three thought through
		nothing author month both breath other mother weather together those these smooth church child choose
		teacher kitchen watch such each judge just join large bridge engine ship shoe should show short nation
		special ocean wish finish measure usual vision pleasure see city sister listen house yes face zero
		easy busy noise because always water word walk window away quick question twenty wood wonder where
		yellow young year use onion red road round right around story sorry learn bird early turn girl work
		car hard garden father dark art hot lot got doctor cat hand back answer matter carry sun run under
		country money down town loud allow eye light kind night decide day make rain eight again late bed
		head ten get letter ready any green tree need feel evening little big city minute thing long song
		call law saw door talk small autumn go old know only close alone cold oil toy enjoy soil good look
		could took sugar two school true new soon rule hello ahead perhaps whole character general natural
		interest consider understand continue already certainly gentleman education yesterday afternoon`)

	onsets = strings.Fields("p b m f v th t d k g ch j sh s z n l r w y h pl br fr sp sm st tr kw gl")
	nuclei = strings.Fields("a e i o u ee oo ay oa ow oy aw ar er or igh")
	codas  = strings.Fields("p b m f ve th t d ck g tch sh ss z n l ng mp nd st")
)

func sentence(r *random) string {
	var words []string
	for range 7 + r.below(8) {
		word := pick(r, longWords)
		switch kind := r.Float(); {
		case kind < 0.42:
			word = pick(r, shortWords)
		case kind < 0.55:
			word = madeUpWord(r)
		}
		if r.chance(0.06) {
			word += ","
		}
		words = append(words, word)
	}
	return strings.TrimSuffix(strings.Join(words, " "), ",") + pick(r, []string{".", ".", "?", "!"})
}

func madeUpWord(r *random) (word string) {
	for range 1 + r.below(2) {
		word += pick(r, onsets) + pick(r, nuclei)
	}
	return word + pick(r, codas)
}

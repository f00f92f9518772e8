package trace

// mostVisits bounds one walk through the symbol graph.
const mostVisits = 50_000

// walk goes backwards through the symbol graph: the nearest symbols first, and all that are surely reached before any that rest on a guess.
type walk struct {
	s      *service
	visits []visit
	seen   map[visited]bool
	// entered keeps the lines of a service apart by which it enters a library.
	entered map[entrance]bool
	// waiting are the visits that rest on a guess, until the others are done.
	waiting []visit
}

type visit struct {
	symbol
	// on is the class of the object that the code runs on, where the walk came up through its own methods.
	on *class
	// at is the line in the symbol that leads on, and next the index of the visit that it leads to, or -1.
	at    Place
	next  int32
	guess bool
}

type visited struct {
	symbol
	on *class
}

type entrance struct {
	visited
	at Place
}

// newWalk returns a walk that can be run once.
func (s *service) newWalk(starts []symbol) (w *walk) {
	if last := len(s.spareWalks) - 1; last >= 0 {
		w, s.spareWalks = s.spareWalks[last], s.spareWalks[:last]
	} else {
		w = &walk{s: s, seen: map[visited]bool{}, entered: map[entrance]bool{}}
	}
	for _, start := range starts {
		w.add(visit{symbol: start, next: -1})
	}
	return w
}

func (w *walk) add(v visit) {
	key := visited{symbol: v.symbol, on: v.on}
	if v.next >= 0 && v.f.lender == nil && w.visits[v.next].f.lender != nil && v.at != (Place{}) {
		if by := (entrance{key, v.at}); !w.entered[by] {
			w.entered[by], w.visits = true, append(w.visits, v)
		}
	} else if !w.seen[key] {
		w.seen[key], w.visits = true, append(w.visits, v)
	}
}

// end leaves the walk's room to the next. To clear a map takes as long as its room, so a short walk takes out its own keys.
func (w *walk) end() {
	for _, v := range w.visits {
		delete(w.seen, visited{v.symbol, v.on})
		if len(w.entered) > 0 {
			delete(w.entered, entrance{visited{v.symbol, v.on}, v.at})
		}
	}
	w.visits, w.waiting = w.visits[:0], w.waiting[:0]
	w.s.spareWalks = append(w.s.spareWalks, w)
}

// run calls enter for each visit, and goes on from those that it accepts, by the links that follows accepts. It says whether it saw all.
func (w *walk) run(enter func(visit) bool, follows func(visit, link, linkKind) bool) bool {
	defer w.end()
	for i := 0; i < mostVisits; i++ {
		for i == len(w.visits) && len(w.waiting) > 0 {
			for _, v := range w.waiting {
				w.add(v)
			}
			w.waiting = w.waiting[:0]
		}
		if i == len(w.visits) {
			return true
		}
		if v := w.visits[i]; enter(v) {
			w.expand(int32(i), follows)
		}
	}
	return false
}

func (w *walk) expand(i int32, follows func(visit, link, linkKind) bool) {
	v := w.visits[i]
	on := v.on
	if on == nil {
		on = v.memberOf()
	}
	for _, l := range w.s.linksTo(v.symbol) {
		how, counts := w.s.strength(l)
		if !counts || v.on != nil && l.on != nil && !v.on.relatedTo(l.on) || !follows(v, l, how) {
			continue
		}
		from := visit{symbol: l.from, at: l.at, next: i, guess: v.guess || how >= guessed}
		if owner := l.from.owner(); on != nil && owner != nil && owner != on && on.descendsFrom(owner) && (l.onSelf || v.holds(l.from.scopeRef)) {
			from.on = on
		} else if v.on != nil && l.from.holds(v.scopeRef) {
			from.on = v.on
		}
		if from.guess && !v.guess {
			w.waiting = append(w.waiting, from)
		} else {
			w.add(from)
		}
	}
}

package lexer

import "strings"

// openBlock adds a brace that the text does not have; its token is empty.
func (l *Lexer) openBlock(at int) {
	l.newline, l.space = false, true
	l.push(Open, '{', at, at)
	l.open = append(l.open, opened{int32(len(l.Tokens) - 1), l.heat, 0})
}

func (l *Lexer) inBlock() bool {
	return len(l.open) > 0 && l.open[len(l.open)-1].closer == 0
}

// indent opens and closes blocks before the first token of a line.
func (l *Lexer) indent(start int) {
	if len(l.open) > 0 && !l.inBlock() {
		return
	}
	column := start - strings.LastIndexByte(l.Text[:start], '\n') - 1
	if last := l.last(); last.Kind == Punct && last.Word == ':' {
		l.Tokens = l.Tokens[:len(l.Tokens)-1]
		l.openBlock(int(last.Start))
		l.indents = append(l.indents, column)
	}
	// A string's token starts after its quotes, so the line's own margin is what counts.
	line := l.Text[start-column : start]
	column -= len(strings.TrimLeft(line, " \t"))
	if n := len(l.indents); l.last().Kind == Open && n > 0 {
		l.indents[n-1] = column
	}
	for n := len(l.indents); n > 0 && column < l.indents[n-1] && l.inBlock(); n-- {
		l.indents = l.indents[:n-1]
		l.closeLast(start)
	}
	l.newline, l.space = true, true
}

// blockWord handles a keyword that opens or closes a block, and returns the offset after it.
func (l *Lexer) blockWord(id WordID, text string, start, end int) int {
	roles, last := l.Words[id].Roles, l.last()
	isLabel := strings.HasPrefix(text[end:], ":") && !strings.HasPrefix(text[end:], "::")
	isMember := last.Kind == Punct && l.Words[last.Word].Roles&Member != 0 && !l.space
	switch {
	case isLabel || isMember, last.Kind == Name && !l.newline && l.Words[last.Word].Roles&Function != 0:
	case roles&Ends != 0:
		return l.endBlock(text, start, end)
	case roles&Begins != 0:
		l.header = 0
		l.openBlock(start)
		return end
	case roles&Then != 0:
		l.startBlock(start)
		return end
	case roles&Opens != 0, l.newline, last.Kind == Open, last.Kind == Punct:
		l.header = len(l.open) + 1
	}
	l.addWord(Name, id, start, end)
	return end
}

// endBlock closes a block. A keyword after the closing word, as in "end sub",
// belongs to it, and one that opens no block, as in "end if", closes none.
func (l *Lexer) endBlock(text string, start, end int) int {
	rest := strings.TrimLeft(text[end:], " \t")
	size := 0
	for size < len(rest) && l.class[rest[size]] == classLetter {
		size++
	}
	roles := l.Words[l.Intern(rest[:size])].Roles
	if roles&OpensFirst == 0 && roles&(Opens|Control) != 0 {
		end = len(text) - len(rest) + size
		if roles&Opens == 0 {
			return end
		}
	}
	l.startBlock(start)
	if l.inBlock() {
		l.closeLast(start)
	}
	return end
}

// startBlock opens the block that a keyword at this depth waits for.
func (l *Lexer) startBlock(at int) {
	if l.header == len(l.open)+1 {
		l.header = 0
		l.openBlock(at)
	}
}

// continues says whether the line ends in the middle of an expression.
func (l *Lexer) continues() bool {
	last := l.last()
	return last.Kind == Punct && (last.Word == ',' || l.Words[last.Word].Roles&(Default|Operator|Member) != 0)
}

// afterParameters opens a function's block when its body starts on the same line.
func (l *Lexer) afterParameters(text string, at int) {
	rest := strings.TrimLeft(text[at:], " \t")
	if l.inFunctionHeader() && rest != "" && l.class[rest[0]] == classLetter &&
		!strings.HasPrefix(strings.ToLower(rest[:min(3, len(rest))]), "as ") {
		l.startBlock(at)
	}
}

// afterEquals drops the block of a function that is written `def name = value`.
func (l *Lexer) afterEquals() {
	if l.header != 0 && l.space && l.inFunctionHeader() && !l.assignsDefault() {
		l.header = 0
	}
}

// assignsDefault says whether the latest token is a parameter that has no brackets around it.
func (l *Lexer) assignsDefault() bool {
	n := len(l.Tokens)
	return n > 2 && l.last().Kind == Name && l.Tokens[n-2].Kind == Name && l.Words[l.Tokens[n-2].Word].Roles&Function == 0
}

func (l *Lexer) inFunctionHeader() bool {
	if l.header != len(l.open)+1 {
		return false
	}
	for i := len(l.Tokens) - 1; i >= max(0, len(l.Tokens)-64); i-- {
		if token := l.Tokens[i]; token.Kind == Name && l.Words[token.Word].Roles&(Opens|OpensFirst) != 0 {
			return l.Words[token.Word].Roles&Function != 0
		}
	}
	return false
}

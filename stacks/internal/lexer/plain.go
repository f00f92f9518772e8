package lexer

// plain reads known short names, punctuation and brackets that pair up, which are nine tokens in ten, and
// stops at anything else. It does nothing that step would not, but calls no function, so that its state stays in registers.
func (l *Lexer) plain(text string, at int) int {
	if l.header != 0 || l.heredoc != "" || l.indented && l.newline {
		return at
	}
	table, tokens, count := l.Table, l.Tokens[:cap(l.Tokens)], len(l.Tokens)
	newline, space := l.newline, l.space
reading:
	for len(text)-at > shortName && uint(count) < uint(len(tokens)) {
		ahead, token := text[at:at+shortName+1], &tokens[count]
		low, size := lanesOf(ahead), 1
		c := byte(low)
		if table.mayStartMark(c, byte(low>>8)) {
			break
		}
		switch table.leads[c] {
		case leadsName:
			high := lanesOf(ahead[8:])
			if size = nameLanes(low); size == 8 {
				size += nameLanes(high)
			}
			word := l.slotFor(l.shortHash(low, high, size))
			if word.flags&(flagKnown|flagSpecial) != flagKnown || table.class[ahead[size]]&(classLetter|classDigit|classSuffix) != 0 {
				break reading
			}
			l.meet(word)
			token.Kind, token.Word, token.Hot, token.Roles = Name, word.id, word.flags&flagHot != 0, l.rolesOf(word)
		case leadsPunct:
			token.Kind, token.Word, token.Hot, token.Roles = Punct, int32(c), false, table.punctRoles[c]
		case leadsOpen:
			if len(l.open) == cap(l.open) {
				break reading
			}
			l.open = l.open[:len(l.open)+1]
			l.open[len(l.open)-1] = opened{int32(count), l.heat, closerOf(c)}
			token.Kind, token.Word, token.Hot, token.Roles = Open, int32(c), false, 0
		case leadsClose:
			last := len(l.open) - 1
			if last < 0 || l.open[last].closer != c {
				break reading
			}
			opener := &tokens[l.open[last].token]
			opener.Pair, opener.Hot = int32(count), l.heat > l.open[last].heat
			l.open = l.open[:last]
			token.Kind, token.Word, token.Hot, token.Roles, size = Close, 0, false, 0, 0
		case leadsBlank:
			space, at = true, at+max(1, spaceLanes(low))
			continue
		case leadsLine:
			if l.indented {
				break reading
			}
			newline, space, at = true, true, at+1+spaceLanes(lanesOf(ahead[1:]))
			continue
		default:
			break reading
		}
		token.Newline, token.Space, token.Start, token.End, token.Pair = newline, space, int32(at), int32(at+size), 0
		size = max(size, 1)
		// One space is passed here, since a turn of the loop for it would be a branch that cannot be predicted.
		if newline, space = false, ahead[size] == ' '; space {
			size++
		}
		count, at = count+1, at+size
	}
	l.Tokens, l.newline, l.space = tokens[:count], newline, space
	return at
}

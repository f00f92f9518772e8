package lexer

import (
	"encoding/binary"
	"unsafe"
)

// A window is the text from a token's start on: a short name, and the byte after it.
type window = [shortName + 1]byte

// spaces is 1 for a space.
var spaces = [256]uint8{' ': 1}

// plain reads known short names, punctuation and brackets that pair up, which are most tokens, and
// stops at anything else. It does nothing that step would not, but calls no function, so that its state stays in registers.
func (l *Lexer) plain(text string, at int) int {
	if l.header != 0 || l.heredoc != "" || l.indented && l.newline {
		return at
	}
	table, tokens, count := l.Table, l.Tokens[:cap(l.Tokens)], len(l.Tokens)
	newline, space := l.newline, l.space
reading:
	for at < len(text)-len(window{}) && uint(count) < uint(len(tokens)) {
		// The loop's test keeps the window within the text, which the compiler cannot see.
		ahead, token := (*window)(unsafe.Add(unsafe.Pointer(unsafe.StringData(text)), at)), &tokens[count]
		c := ahead[0]
		if table.mayStartMark(c, ahead[1]) {
			break
		}
		*token = Token{Newline: newline, Space: space, Word: int32(c), Start: int32(at), End: int32(at) + 1}
		size := 1
		switch table.leads[c] {
		case leadsName:
			low, high := binary.LittleEndian.Uint64(ahead[:]), binary.LittleEndian.Uint64(ahead[8:])
			if size = nameLanes(low); size == 8 {
				size += nameLanes(high)
			}
			word := l.slotFor(l.shortHash(low, high, size))
			if word.flags&(flagKnown|flagSpecial) != flagKnown || table.class[ahead[size]]&(classLetter|classDigit|classSuffix) != 0 {
				break reading
			}
			l.meet(word)
			token.Kind, token.Word, token.End, token.Hot, token.Roles = Name, word.id, int32(at+size), word.flags&flagHot != 0, l.rolesOf(word)
		case leadsPunct:
			token.Kind, token.Roles = Punct, table.punctRoles[c]
		case leadsOpen:
			if len(l.open) == cap(l.open) {
				break reading
			}
			l.open = l.open[:len(l.open)+1]
			l.open[len(l.open)-1], token.Kind = opened{int32(count), l.heat, closers[c]}, Open
		case leadsClose:
			last := len(l.open) - 1
			if last < 0 || l.open[last].closer != c {
				break reading
			}
			opener := &tokens[l.open[last].token]
			opener.Pair, opener.Hot = int32(count), l.heat > l.open[last].heat
			l.open = l.open[:last]
			token.Kind, token.Word, token.End = Close, 0, int32(at)
		case leadsBlank:
			space, at = true, at+1+spaceLanes(binary.LittleEndian.Uint64(ahead[1:]))
			continue
		case leadsLine:
			if l.indented {
				break reading
			}
			margin := spaceLanes(binary.LittleEndian.Uint64(ahead[1:]))
			margin += spaceLanes(binary.LittleEndian.Uint64(ahead[9:])) * (margin >> 3)
			newline, space, at = true, true, at+1+margin
			continue
		default:
			break reading
		}
		// One space is passed here, since a turn of the loop for it would be a branch that cannot be predicted.
		gap := spaces[ahead[size]]
		newline, space, count, at = false, gap != 0, count+1, at+size+int(gap)
	}
	l.Tokens, l.newline, l.space = tokens[:count], newline, space
	return at
}

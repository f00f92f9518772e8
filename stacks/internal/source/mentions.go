package source

import (
	"strings"
	"unicode/utf8"

	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

// mentioned returns the names that the file calls, imports or uses as members, other than where it defines them.
func (k *keeper) mentioned() signal.Mentions {
	k.mentions = k.mentions[:0]
	for _, name := range k.ImportedNames {
		k.mention(name)
	}
	defined, tokens := 1, k.Tokens
	for i := 1; i < len(tokens)-1; i++ {
		token := &tokens[i]
		if token.Kind != lexer.Name || token.End-token.Start < signal.ShortestMention {
			continue
		}
		next, last := &tokens[i+1], &tokens[i-1]
		isUse := next.Word == '(' || last.Kind == lexer.Punct && last.Roles&lexer.Member != 0
		if !isUse && (!token.Hot || k.Words[token.Word].Sense&signal.SenseClient == 0) {
			continue
		}
		for defined < len(k.Scopes) && k.Scopes[defined].At < token.Start {
			defined++
		}
		if defined == len(k.Scopes) || k.Scopes[defined].At != token.Start {
			k.mention(token.Word)
		}
	}
	return signal.PackMentions(k.mentions)
}

func (k *keeper) mention(name lexer.WordID) {
	if word := &k.Words[name]; word.Seen != k.fileCount {
		if word.Seen = k.fileCount; word.Mention == 0 {
			word.Mention = k.mentionOf(word.Text)
		}
		k.mentions = append(k.mentions, word.Mention)
	}
}

func (k *keeper) mentionOf(name string) signal.Mention {
	k.lower = k.lower[:0]
	for i := range len(name) {
		c := name[i]
		if c >= utf8.RuneSelf {
			return signal.MentionOf(strings.ToLower(name))
		}
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		k.lower = append(k.lower, c)
	}
	return signal.MentionOf(borrowed(k.lower))
}

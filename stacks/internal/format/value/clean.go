package value

import (
	"strings"

	"estate/stacks/signal"
)

// Command reads the words of a command line, each bound to the flag that it follows.
// A word that is secret is left empty, so that the others keep their places.
func (s Syntax) Command(words []string) []signal.Text {
	var command []signal.Text
	flag := ""
	for _, word := range words {
		name, assigned, assigns := strings.Cut(word, "=")
		switch {
		case strings.ContainsAny(word, " \n") && len(words) > 1 && strings.HasSuffix(flag, "c"):
			command = append(command, Shell.Command(Words(word))...)
		case assigns && !strings.ContainsAny(name, ":/$ "):
			command = append(command, Join(signal.Plain(Plain(name)+"="), s.Text(strings.TrimLeft(name, "-"), assigned)))
		case strings.HasPrefix(flag, "-p") && len(flag) == 2 && strings.Trim(word, "0123456789:") != "", flag == "-a", flag == "-u":
			// These are how database shells and curl take a password.
			command = append(command, nil)
		case strings.HasPrefix(word, "-p") && len(word) > 2 && word != "-port":
			command = append(command, signal.Plain("-p"))
		case strings.HasPrefix(word, "-"):
			command = append(command, s.Text("", word))
		default:
			command = append(command, s.Text(strings.TrimLeft(flag, "-"), word))
		}
		if flag = ""; strings.HasPrefix(word, "-") && !assigns {
			flag = word
		}
	}
	return command
}

// Words splits a line as a shell would, and drops the quotes.
func Words(line string) []string {
	var words []string
	var word []byte
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'' && i+1 < len(line):
			if i++; line[i] != '\n' {
				word = append(word, line[i])
			}
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || c > ' ':
			word = append(word, c)
		case len(word) > 0:
			words, word = append(words, string(word)), word[:0]
		}
	}
	if len(word) > 0 {
		words = append(words, string(word))
	}
	return words
}

// Join puts texts end to end.
func Join(texts ...signal.Text) signal.Text {
	var joined signal.Text
	for _, text := range texts {
		for _, part := range text {
			if part.Kind == signal.Literal {
				joined = joined.Append(part.Name)
			} else {
				joined = append(joined, part)
			}
		}
	}
	return joined
}

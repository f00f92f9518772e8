package config

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Dockerfile reads a Dockerfile.
func Dockerfile(f *format.File) error {
	d := dockerfile{stages: map[string]string{}, known: map[string]string{}}
	heredoc := ""
	for number, line := range logicalLines(f.Text, " ") {
		if heredoc != "" {
			if line == heredoc {
				heredoc = ""
			}
			continue
		}
		word := line[:strings.IndexAny(line+" ", " \t")]
		d.instruction(strings.ToUpper(word), strings.TrimSpace(line[len(word):]), number)
		if _, marker, ok := strings.Cut(line, " <<"); ok && line[0] != '#' {
			if marker, _, _ = strings.Cut(marker, " "); marker == strings.ToUpper(marker) {
				heredoc = strings.Trim(marker, `-"'<`)
			}
		}
	}
	if len(d.image.Bases) == 0 {
		return format.Faultf(1, "a Dockerfile with no FROM")
	}
	d.image.Command = value.Shell.Command(slices.Concat(d.entrypoint, d.command))
	f.Image = &d.image
	placeOnOwnLines(d.env, strings.Split(f.Text, "\n"))
	d.env = append(d.env, value.Properties(slices.Concat(d.entrypoint, d.command), d.image.Line)...)
	f.Configure(signal.Config{Kind: signal.LaunchEnv, Settings: value.Shell.Settings(d.env)})
	return nil
}

// placeOnOwnLines moves each variable of an instruction that spans lines to the line that sets it.
func placeOnOwnLines(env []tree.Entry, lines []string) {
	line := 1
	for i, entry := range env {
		line = max(line, entry.Line)
		for line < len(lines) && !strings.Contains(lines[line-1], entry.Key) && format.HasAnySuffix(strings.TrimSpace(lines[line-1]), `\`) {
			line++
		}
		env[i].Line = line
	}
}

type dockerfile struct {
	image               signal.Image
	env                 []tree.Entry
	entrypoint, command []string
	// stages maps a stage's name to its image, and known a variable to its value.
	stages, known map[string]string
}

func (d *dockerfile) instruction(name, rest string, line int) {
	switch name {
	case "FROM":
		d.from(arguments(rest), line)
	case "ENV", "ARG":
		d.assign(value.Words(rest), line)
	case "EXPOSE":
		for _, word := range value.Words(rest) {
			number, _, _ := strings.Cut(d.expand(word), "/")
			if port, err := strconv.Atoi(number); err == nil {
				d.image.Ports = append(d.image.Ports, port)
			}
		}
	case "COPY", "ADD":
		if words := arguments(rest); len(words) > 1 && !strings.Contains(rest, "--from") && !strings.Contains(rest, "<<") {
			for _, from := range words[:len(words)-1] {
				d.image.Copies = append(d.image.Copies, signal.Copy{From: value.Plain(d.expand(from)), To: value.Plain(words[len(words)-1])})
			}
		}
	case "ENTRYPOINT":
		d.entrypoint, d.image.Line = commandWords(rest), line
	case "CMD":
		d.command, d.image.Line = commandWords(rest), line
	}
}

func (d *dockerfile) from(words []string, line int) {
	if len(words) == 0 {
		return
	}
	base, isStage := d.stages[strings.ToLower(words[0])]
	if !isStage {
		base = ImageName(value.Shell.Text("", d.expand(words[0]))).String()
		d.entrypoint, d.command, d.image.Line = nil, nil, line
	}
	if len(words) == 3 {
		d.stages[strings.ToLower(words[2])] = base
	}
	d.image.Bases = append(d.image.Bases, base)
}

func (d *dockerfile) assign(words []string, line int) {
	if len(words) > 1 && !strings.Contains(words[0], "=") {
		words = []string{words[0] + "=" + strings.Join(words[1:], " ")}
	}
	for _, word := range words {
		key, raw, assigned := strings.Cut(word, "=")
		// ENV A=$A only passes on the build argument.
		if assigned && strings.Trim(raw, "${}") != key {
			d.known[key] = raw
			d.env = append(d.env, tree.Entry{Key: key, Value: raw, Line: line})
		}
	}
}

// expand puts in the values that the file has given its variables.
func (d *dockerfile) expand(word string) string {
	if !strings.Contains(word, "$") {
		return word
	}
	text := value.Shell.Text("", word)
	for i, part := range text {
		if known := cmp.Or(d.known[part.Name], part.Default.String()); part.Kind == signal.Variable && known != "" && len(known) < 300 {
			text[i] = signal.Part{Name: known}
		}
	}
	return text.String()
}

// arguments are an instruction's words after its flags.
func arguments(rest string) []string {
	for strings.HasPrefix(rest, "--") {
		_, rest, _ = strings.Cut(rest, " ")
		rest = strings.TrimSpace(rest)
	}
	return commandWords(rest)
}

func commandWords(rest string) []string {
	if strings.HasPrefix(rest, "[") {
		if list, err := tree.JSON(rest); err == nil {
			return list.Texts()
		}
	}
	return value.Words(rest)
}

// ImageName drops the tag and digest of an image.
func ImageName(image signal.Text) signal.Text {
	for i := len(image) - 1; i >= 0; i-- {
		part := image[i]
		if part.Kind != signal.Literal {
			image[i].Default = ImageName(part.Default)
			continue
		}
		name := strings.LastIndexByte(part.Name, '/') + 1
		if end := strings.IndexAny(part.Name[name:], ":@"); end >= 0 {
			image = value.Join(image[:i], signal.Plain(part.Name[:name+end]))
		}
		if name > 0 {
			break
		}
	}
	return image
}

// Procfile reads the web process of a Procfile, or else its first.
func Procfile(f *format.File) error {
	for number, line := range logicalLines(f.Text, " ") {
		if name, command, ok := strings.Cut(line, ":"); ok && line[0] != '#' && name != "release" && (f.Image == nil || name == "web") {
			f.Image = &signal.Image{Command: value.Shell.Command(value.Words(command)), Line: number}
		}
	}
	return nil
}

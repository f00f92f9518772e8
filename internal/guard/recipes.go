package guard

import (
	"cmp"
	"slices"
	"strings"

	"estate/internal/guard/shell"
)

// withoutRecipeArguments leaves of `just test deploy` the recipes that run. Only the justfile says whether test takes an argument.
func withoutRecipeArguments(cmd *shell.Command, args shell.Args) shell.Args {
	if cmd.Name != "just" || len(args.Operands) < 2 || args.Has("-f|--justfile") {
		return args
	}
	justfile := cmp.Or(peek(cmd.Dir+"/justfile"), peek(cmd.Dir+"/Justfile"), peek(cmd.Dir+"/.justfile"))
	var recipes []shell.Operand
	for at := 0; at < len(args.Operands); at += 1 + parametersOf(justfile, args.Operands[at].Text, len(args.Operands)) {
		recipes = append(recipes, args.Operands[at])
	}
	args.Operands = recipes
	return args
}

// parametersOf counts those of a recipe, or gives all for one that takes any number.
func parametersOf(justfile, recipe string, all int) int {
	for line := range strings.Lines(justfile) {
		rest, isRecipe := strings.CutPrefix(strings.TrimPrefix(line, "@"), recipe+" ")
		if head, _, _ := strings.Cut(rest, ":"); isRecipe && !strings.HasPrefix(strings.TrimSpace(rest), ":") {
			parameters := strings.Fields(head)
			if slices.ContainsFunc(parameters, func(name string) bool { return name[0] == '*' || name[0] == '+' }) {
				return all
			}
			return len(parameters)
		}
	}
	return 0
}

package cloud

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"estate/stacks/internal/format"
)

// maxHCL is the size of the largest file that is parsed.
const maxHCL = 1 << 20

// maxHCLPieces bounds the operators of a file, for each of which the parser may recurse,
// and the pieces of one string, which it joins in quadratic time.
const maxHCLPieces = 10_000

// checkHCL refuses what would take the parser too deep or too long.
func checkHCL(text string) error {
	if len(text) > maxHCL {
		return format.ErrTooBig
	}
	marks := 0
	for _, mark := range "!-?*%$([{\n" {
		marks += strings.Count(text, string(mark))
	}
	// Few files have enough of these to be worth reading twice.
	if err := format.CheckDepth(text); err != nil || marks < maxHCLPieces/2 {
		return err
	}
	tokens, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos)
	return cmp.Or(checkNesting(tokens), checkStrings(tokens))
}

// checkNesting also sees the brackets inside strings, which CheckDepth passes over.
func checkNesting(tokens hclsyntax.Tokens) error {
	depth, operators := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth = max(depth-1, 0)
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion, hclsyntax.TokenStar:
			operators++
		case hclsyntax.TokenTemplateControl:
			depth, operators = depth+1, operators+1
		}
		if depth > format.MaxDepth || operators > maxHCLPieces {
			return format.ErrTooDeep
		}
	}
	return nil
}

func checkStrings(tokens hclsyntax.Tokens) error {
	pieces := 0
	for _, token := range tokens {
		if pieces++; token.Type != hclsyntax.TokenStringLit && token.Type != hclsyntax.TokenQuotedLit {
			pieces = 0
		} else if pieces > maxHCLPieces {
			return format.ErrTooBig
		}
	}
	return nil
}

package tree

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"estate/stacks/internal/format"
)

// XML returns the root element, and what came before a fault with it. An element is a
// Map whose Value is its text, and whose items are its attributes and then its children.
func XML(text string) (*Node, error) {
	if len(text) > MaxParsed {
		return nil, format.ErrTooBig
	}
	// The text is decoded already, and read alike in any version, whatever its declaration says.
	decoder := xml.NewDecoder(strings.NewReader(strings.Replace(text, "<?xml", "<?any", 1)))
	decoder.Entity = xml.HTMLEntity
	top := &Node{}
	err := readElements(decoder, top)
	if len(top.Items) == 0 {
		return nil, err
	}
	return top.Items[0], err
}

func readElements(decoder *xml.Decoder, top *Node) error {
	open := []*Node{top}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			line, _ = decoder.InputPos()
			return format.Faultf(line, "not valid XML")
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			node := &Node{Kind: Map, Key: token.Name.Local, Line: line}
			for _, attribute := range token.Attr {
				node.Items = append(node.Items, &Node{Kind: Scalar, Key: attribute.Name.Local, Value: attribute.Value, Line: line})
			}
			parent.Items = append(parent.Items, node)
			if open = append(open, node); len(open) > format.MaxDepth {
				return format.ErrTooDeep
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if parent.Value == "" && len(parent.Items) < 8 {
				parent.Value = strings.TrimSpace(string(token))
			}
		}
	}
}

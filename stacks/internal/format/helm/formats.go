package helm

import (
	"encoding/json"
	"net/url"
	"strings"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/format/tree"
)

// formatFunctions write and read structured text, and stand in for what is random, secret or of the moment.
func (e *Engine) formatFunctions() map[string]function {
	toYAML := func(a arguments) any { return toYAML(a.whole(0)) }
	toJSON := func(a arguments) any {
		var out strings.Builder
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(a.whole(0)) // as in Helm, what cannot be written gives nothing
		return strings.TrimSuffix(out.String(), "\n")
	}
	parsed := func(a arguments) any {
		e.spend(len(a.text(0)))
		root, _ := tree.YAML(a.text(0))
		return fromTree(root)
	}
	toDict := func(a arguments) any { return asDict(parsed(a)) }
	toList := func(a arguments) any { items, _ := parsed(a).(list); return items }
	table := map[string]function{
		"toYaml": toYAML, "toYamlPretty": toYAML, "toJson": toJSON, "toRawJson": toJSON, "toPrettyJson": toJSON,
		"fromYaml": toDict, "fromJson": toDict, "fromYamlArray": toList, "fromJsonArray": toList,
		"urlParse": func(a arguments) any {
			u, err := url.Parse(a.text(0))
			if err != nil {
				return dict{}
			}
			return dict{"scheme": u.Scheme, "host": u.Host, "hostname": u.Hostname(), "path": u.Path, "query": u.RawQuery}
		},
		"urlJoin": func(a arguments) any {
			part := func(key string) string { return e.text(a.dict(0)[key]) }
			return part("scheme") + "://" + part("host") + part("path")
		},
	}
	// Templates get no environment, no network and no clock, and nothing that they encode is read.
	for name := range strings.FieldsSeq(`b64enc b64dec b32enc b32dec sha1sum sha256sum sha512sum adler32sum htpasswd bcrypt derivePassword
		encryptAES decryptAES genPrivateKey randAlpha randAlphaNum randAscii randNumeric randBytes randInt uuidv4 shuffle toToml seq
		now date dateInZone dateModify toDate htmlDate unixEpoch ago duration durationRound env expandenv getHostByName`) {
		table[name] = func(arguments) any { return Withheld }
	}
	for name := range strings.FieldsSeq("genCA genCAWithKey genSelfSignedCert genSignedCert genSignedCertWithKey buildCustomCert") {
		table[name] = func(arguments) any { return dict{"Cert": Withheld, "Key": Withheld} }
	}
	return table
}

func toYAML(value any) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if encoder.Encode(value) != nil || encoder.Close() != nil {
		return ""
	}
	return strings.TrimSuffix(out.String(), "\n")
}

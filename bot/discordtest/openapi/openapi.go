// Package openapi checks request bodies against Discord's OpenAPI description.
// Only tests import it, since its validator is slow to start.
package openapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const resource = "urn:discord:openapi"

var (
	compiler = sync.OnceValues(func() (*jsonschema.Compiler, error) {
		file, err := os.ReadFile(os.Getenv("DISCORD_OPENAPI"))
		if err != nil {
			return nil, err
		}
		description, err := jsonschema.UnmarshalJSON(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		c := jsonschema.NewCompiler()
		c.DefaultDraft(jsonschema.Draft2020)
		return c, c.AddResource(resource, description)
	})

	mu     sync.Mutex          // guards the compiler and passed
	passed = map[string]bool{} // by pointer and shape
)

// Check validates a body against the schema at a JSON pointer into the file that
// the environment variable DISCORD_OPENAPI names. Without that variable it
// accepts everything. It is meant for discordtest's Options.CheckSchema.
//
// Bodies that differ only in free text are validated once, since discordtest
// checks the length of every such text itself.
func Check(pointer string, body []byte) error {
	if os.Getenv("DISCORD_OPENAPI") == "" {
		return nil
	}
	c, err := compiler()
	if err != nil {
		return fmt.Errorf("DISCORD_OPENAPI: %w", err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	shape := string(appendShape([]byte(pointer), document, ""))
	mu.Lock()
	defer mu.Unlock()
	if passed[shape] {
		return nil
	}
	schema, err := c.Compile(resource + "#" + pointer) // The compiler keeps what it has compiled.
	if err != nil {
		return fmt.Errorf("DISCORD_OPENAPI: %w", err)
	}
	reconcile(document, "")
	err = schema.Validate(document)
	passed[shape] = err == nil
	return err
}

// freeText lists the fields of which the description limits only the length.
var freeText = []string{"content", "custom_id", "description", "filename", "label", "nonce", "placeholder"}

// appendShape spells out a JSON value, with one mark for any free text that is not empty.
func appendShape(shape []byte, node any, key string) []byte {
	switch node := node.(type) {
	case []any:
		shape = append(shape, '[')
		for _, item := range node {
			shape = append(appendShape(shape, item, key), ',')
		}
		return append(shape, ']')
	case map[string]any:
		shape = append(shape, '{')
		for _, name := range slices.Sorted(maps.Keys(node)) {
			shape = append(appendShape(strconv.AppendQuote(shape, name), node[name], name), ',')
		}
		return append(shape, '}')
	case string:
		if node != "" && slices.Contains(freeText, key) {
			return append(shape, '*')
		}
		return strconv.AppendQuote(shape, node)
	}
	return fmt.Append(shape, node)
}

// reconcile rewrites the two forms that Discord's documentation allows and its
// schema does not: permissions as a string, an attachment's id as a number.
func reconcile(node any, parentKey string) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			reconcile(item, parentKey)
		}
	case map[string]any:
		if permissions, ok := node["default_member_permissions"].(string); ok {
			node["default_member_permissions"] = json.Number(permissions)
		}
		if id, ok := node["id"].(json.Number); ok && parentKey == "attachments" {
			node["id"] = id.String()
		}
		for _, key := range []string{"data", "attachments"} {
			reconcile(node[key], key)
		}
	}
}

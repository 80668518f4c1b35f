package discordtest

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// schemas are the request bodies of Discord's OpenAPI description. A nil
// *schemas accepts everything.
type schemas struct {
	byRoute map[Route]*jsonschema.Schema
	// The description has one union for all callbacks, whose errors list
	// every branch; the branch for the type at hand reads better.
	byCallback map[callbackType]*jsonschema.Schema
}

var schemasFromEnvironment = sync.OnceValues(func() (*schemas, error) {
	path := os.Getenv("DISCORD_OPENAPI")
	if path == "" {
		return nil, nil
	}
	return loadSchemas(path)
})

func loadSchemas(path string) (*schemas, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	document, err := jsonschema.UnmarshalJSON(file)
	if err != nil {
		return nil, err
	}
	const name = "urn:discord:openapi"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	compile := func(pointer string) (schema *jsonschema.Schema) {
		if err == nil {
			schema, err = compiler.Compile(name + "#" + pointer)
		}
		return schema
	}
	escape := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D")
	body := func(method, path string) *jsonschema.Schema {
		return compile("/paths/" + escape.Replace(path) + "/" + method + "/requestBody/content/application~1json/schema")
	}
	create := compile("/components/schemas/CreateMessageInteractionCallbackRequest")
	update := compile("/components/schemas/UpdateMessageInteractionCallbackRequest")
	s := &schemas{
		byRoute: map[Route]*jsonschema.Schema{
			Registration: body("put", "/applications/{application_id}/commands"),
			ReplyEdit:    body("patch", "/webhooks/{webhook_id}/{webhook_token}/messages/@original"),
			FollowUp:     body("post", "/webhooks/{webhook_id}/{webhook_token}"),
			ChannelPost:  body("post", "/channels/{channel_id}/messages"),
			OpenDM:       body("post", "/users/@me/channels"),
			ChannelEdit:  body("patch", "/channels/{channel_id}/messages/{message_id}"),
		},
		byCallback: map[callbackType]*jsonschema.Schema{
			newMessage: create, deferredMessage: create, deferredUpdate: update, updateMessage: update,
			suggestions: compile("/components/schemas/ApplicationCommandAutocompleteCallbackRequest"),
		},
	}
	return s, err
}

func (s *schemas) check(req *request, payload []byte) *rejection {
	if s == nil {
		return nil
	}
	schema := s.byRoute[req.route]
	if req.route == Callback {
		schema = s.byCallback[req.callback]
	}
	if schema == nil {
		return nil
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(payload))
	if err == nil {
		reconcile(document, "")
		err = schema.Validate(document)
	}
	if err != nil {
		return invalid("schema", err.Error())
	}
	return nil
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

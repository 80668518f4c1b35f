package discordtest

import (
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"regexp"
)

const (
	largestFile    = 10 << 20
	largestRequest = 25 << 20
)

// request is a REST request with its body decoded.
type request struct {
	*http.Request
	route     Route
	abandoned bool  // the client went away while sending it
	user      *User // whose interaction is being answered, once that is known
	quota     quota // for the answer's headers

	callback    callbackType
	message     messageBody
	uploads     []Attachment // each with the n of its files[n] as ID
	commands    []wireCommand
	recipientID string
}

// byToken reports whether an interaction's token stands in for the bot's,
// which also exempts the request from the global rate limit.
func (r *request) byToken() bool {
	return r.route == Callback || r.route == ReplyEdit || r.route == FollowUp
}

// read decodes the body and applies every rule that needs no state.
func (s *Server) read(w http.ResponseWriter, req *request) *rejection {
	if req.Method == http.MethodGet || req.Method == http.MethodDelete || req.route == RoleChange {
		return nil
	}
	body := http.MaxBytesReader(w, req.Body, largestRequest)
	var payload []byte
	var err error
	switch kind, params, _ := mime.ParseMediaType(req.Header.Get("Content-Type")); kind {
	case "application/json":
		payload, err = io.ReadAll(body)
	case "multipart/form-data":
		payload, err = s.readParts(req, multipart.NewReader(body, params["boundary"]))
	default:
		return invalid("body", "Expected a Content-Type of application/json or multipart/form-data")
	}
	// Only once the body has been read to its end does net/http notice a
	// client that hangs up.
	_, broken := io.Copy(io.Discard, body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](errors.Join(err, broken)); tooLarge {
		return blame(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
	}
	if err != nil {
		req.abandoned = broken != nil || req.Context().Err() != nil
		return invalid("body", err.Error())
	}
	if r := req.decode(payload, s.opts.UserInstalls); r != nil {
		return r
	}
	if schema := req.schema(); schema != "" && s.opts.CheckSchema != nil {
		if err := s.opts.CheckSchema(schema, payload); err != nil {
			return invalid("schema", err.Error())
		}
	}
	return nil
}

var filePart = regexp.MustCompile(`^files\[(\d+)\]$`)

func (s *Server) readParts(req *request, parts *multipart.Reader) ([]byte, error) {
	payload := []byte("{}")
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a truncated body.
			return payload, nil
		}
		if err != nil {
			return nil, err
		}
		if part.FormName() == "payload_json" {
			if payload, err = io.ReadAll(part); err != nil {
				return nil, err
			}
			continue
		}
		match := filePart.FindStringSubmatch(part.FormName())
		if match == nil || part.FileName() == "" {
			return nil, errors.New("a part must be payload_json, or files[n] with a filename")
		}
		upload := Attachment{ID: match[1], Name: part.FileName(), ContentType: part.Header.Get("Content-Type")}
		if s.opts.DropAttachmentData {
			var size int64
			size, err = io.Copy(io.Discard, part)
			upload.Size = int(size)
		} else {
			upload.Data, err = io.ReadAll(part)
			upload.Size = len(upload.Data)
		}
		if err != nil {
			return nil, err
		}
		if upload.Size > largestFile {
			return nil, &http.MaxBytesError{Limit: largestFile}
		}
		req.uploads = append(req.uploads, upload)
	}
}

func (r *request) decode(payload []byte, userInstalls bool) *rejection {
	var err error
	switch r.route {
	case Registration:
		err = json.Unmarshal(payload, &r.commands)
	case OpenDM:
		err = json.Unmarshal(payload, &struct {
			Recipient *string `json:"recipient_id"`
		}{&r.recipientID})
	case Callback:
		err = json.Unmarshal(payload, &struct {
			Type *callbackType
			Data *messageBody
		}{&r.callback, &r.message})
	default:
		err = json.Unmarshal(payload, &r.message)
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return blame(http.StatusBadRequest, 50109, "The request body contains invalid JSON.")
	}
	switch {
	case err != nil:
		return invalid("body", err.Error())
	case r.route == Registration:
		return checkCommands(r.commands, userInstalls)
	default:
		return r.message.check()
	}
}

// schema returns the JSON pointer at which Discord's OpenAPI description has the
// schema of the request's body, or "" if it has none.
func (r *request) schema() string {
	if r.route == Callback {
		return callbackSchemas[r.callback]
	}
	if operation := operations[r.route]; operation != "" {
		return "/paths/" + operation + "/requestBody/content/application~1json/schema"
	}
	return ""
}

// operations holds the path and the method of each route that takes a body. A
// JSON pointer spells the slashes of a path as ~1.
var operations = map[Route]string{
	Registration: "~1applications~1{application_id}~1commands/put",
	ReplyEdit:    "~1webhooks~1{webhook_id}~1{webhook_token}~1messages~1@original/patch",
	FollowUp:     "~1webhooks~1{webhook_id}~1{webhook_token}/post",
	ChannelPost:  "~1channels~1{channel_id}~1messages/post",
	ChannelEdit:  "~1channels~1{channel_id}~1messages~1{message_id}/patch",
	OpenDM:       "~1users~1@me~1channels/post",
}

// The description has one union for all callbacks, whose errors list every
// branch. Checking only the branch for the callback's type gives a clearer error.
var callbackSchemas = map[callbackType]string{
	newMessage:      "/components/schemas/CreateMessageInteractionCallbackRequest",
	deferredMessage: "/components/schemas/CreateMessageInteractionCallbackRequest",
	updateMessage:   "/components/schemas/UpdateMessageInteractionCallbackRequest",
	deferredUpdate:  "/components/schemas/UpdateMessageInteractionCallbackRequest",
	suggestions:     "/components/schemas/ApplicationCommandAutocompleteCallbackRequest",
}

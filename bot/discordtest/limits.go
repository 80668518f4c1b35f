package discordtest

import (
	"encoding/json"
	"strconv"
)

const (
	flagEphemeral = 1 << 6
	flagLoading   = 1 << 7
)

// messageBody is the message part of any request. A nil field was left out or
// null; an empty slice was sent as [].
type messageBody struct {
	Content         *string           `json:"content"`
	Components      []wireComponent   `json:"components"`
	Embeds          []struct{}        `json:"embeds"`
	Attachments     []namedAttachment `json:"attachments"`
	AllowedMentions *allowedMentions  `json:"allowed_mentions"`
	Flags           int               `json:"flags"`
	Nonce           textOrNumber      `json:"nonce"`
	EnforceNonce    bool              `json:"enforce_nonce"`
	Choices         []Choice          `json:"choices"`
}

type namedAttachment struct {
	ID          textOrNumber `json:"id"`
	Filename    *string      `json:"filename"`
	Description string       `json:"description"`
}

// textOrNumber is a value that Discord takes in either form.
type textOrNumber string

func (t *textOrNumber) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	return json.Unmarshal(data, (*json.Number)(t))
}

func (b *messageBody) check() *rejection {
	var f form
	if b.Content != nil {
		f.text("content", *b.Content, 0, 2000)
	}
	f.require(b.Flags&^flagEphemeral == 0, "flags", "Only the ephemeral flag is modelled")
	f.text("nonce", string(b.Nonce), 0, 25)
	checkRows(&f, b.Components)
	f.require(b.Embeds == nil, "embeds", "Embeds are not modelled")
	f.count("attachments", len(b.Attachments), 0, 10)
	for i, a := range b.Attachments {
		field := index("attachments", i)
		f.require(isSnowflake(string(a.ID)), field+".id", "Value is not snowflake")
		if a.Filename != nil {
			f.text(field+".filename", *a.Filename, 1, 1024)
		}
		f.text(field+".description", a.Description, 0, 1024)
	}
	if b.AllowedMentions != nil {
		b.AllowedMentions.check(&f)
	}
	checkChoices(&f, "choices", b.Choices)
	return f.wrong
}

func index(field string, i int) string { return field + "." + strconv.Itoa(i) }

func isSnowflake(id string) bool {
	_, err := strconv.ParseUint(id, 10, 64)
	return err == nil
}

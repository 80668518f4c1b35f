package discordtest

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	flagSuppressEmbeds = 1 << 2
	flagEphemeral      = 1 << 6
	flagLoading        = 1 << 7
	flagSilent         = 1 << 12
)

// messageBody is the message part of any request. A nil field was left out or
// null; an empty slice was sent as [].
type messageBody struct {
	Content         *string           `json:"content"`
	Components      []wireComponent   `json:"components"`
	Embeds          []embed           `json:"embeds"`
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

type embed struct {
	Title, Description string
	Footer             struct{ Text string }
	Author             struct{ Name string }
	Fields             []struct{ Name, Value string }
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
	f.require(b.Flags&^(flagSuppressEmbeds|flagEphemeral|flagSilent) == 0, "flags",
		"Not a flag of a classic message (Components V2 is not modelled)")
	f.text("nonce", string(b.Nonce), 0, 25)
	checkRows(&f, b.Components)
	checkEmbeds(&f, b.Embeds)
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

func checkEmbeds(f *form, embeds []embed) {
	f.count("embeds", len(embeds), 0, 10)
	total := 0
	for i, e := range embeds {
		part := func(name, text string, least, most int) {
			f.text(index("embeds", i)+"."+name, text, least, most)
			total += utf8.RuneCountInString(strings.TrimSpace(text))
		}
		part("title", e.Title, 0, 256)
		part("description", e.Description, 0, 4096)
		part("footer.text", e.Footer.Text, 0, 2048)
		part("author.name", e.Author.Name, 0, 256)
		f.count(index("embeds", i)+".fields", len(e.Fields), 0, 25)
		for j, field := range e.Fields {
			part(index("fields", j)+".name", field.Name, 1, 256)
			part(index("fields", j)+".value", field.Value, 1, 1024)
		}
	}
	f.require(total <= 6000, "embeds", "Embed size exceeds maximum size of 6000")
}

func index(field string, i int) string { return field + "." + strconv.Itoa(i) }

func isSnowflake(id string) bool {
	_, err := strconv.ParseUint(id, 10, 64)
	return err == nil
}

package discord

import (
	"encoding/json"
	"fmt"
	"time"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

// gatewayFrame is a frame with its data left unread.
type gatewayFrame struct {
	Op       int             `json:"op"`
	Sequence int64           `json:"s"`
	Type     string          `json:"t"`
	Data     json.RawMessage `json:"d"`
}

// heartbeat reads a HELLO. It is zero if the frame names no interval.
func (f gatewayFrame) heartbeat() time.Duration {
	var hello struct {
		Interval int64 `json:"heartbeat_interval"`
	}
	_ = json.Unmarshal(f.Data, &hello)
	return time.Duration(hello.Interval) * time.Millisecond
}

// mayResume reads an op 9, whose data is a bare boolean.
func (f gatewayFrame) mayResume() bool { return string(f.Data) == "true" }

const interactionEvent = "INTERACTION_CREATE"

// rawInteraction is the name under which the library sees an interaction. It
// does not know the name, so it decodes nothing. The socket keeps the data.
const rawInteraction = "RAW_INTERACTION"

// lighten spares the library from decoding what nobody reads. A GUILD_CREATE
// lists every channel, role and emoji, and only its id is wanted; of most
// events only the sequence number is.
func (f gatewayFrame) lighten() (message []byte, err error) {
	switch f.Type {
	case "READY", "RESUMED":
	case interactionEvent:
		f.Type, f.Data = rawInteraction, nil
	case "GUILD_CREATE", "GUILD_DELETE":
		var guild guildStub
		_ = json.Unmarshal(f.Data, &guild) // A guild without an id matches nothing.
		f.Data, err = json.Marshal(guild)
	default:
		f.Type, f.Data = "IGNORED", nil
	}
	if len(f.Data) == 0 {
		f.Data = json.RawMessage("null")
	}
	return fmt.Appendf(nil, `{"op":%d,"s":%d,"t":%q,"d":%s}`, f.Op, f.Sequence, f.Type, []byte(f.Data)), err
}

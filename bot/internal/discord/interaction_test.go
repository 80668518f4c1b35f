package discord

import "testing"

func TestAnInteractionFromALaterDiscordIsStillRead(t *testing.T) {
	t.Parallel()
	in, answerWith, err := decodeInteraction([]byte(`{"id":"1","token":"t","type":3,"channel":{"id":"2"},"new_field":[1],
		"member":{"user":{"id":"3"},"permissions":"18446744073709551648"},"app_permissions":null,
		"message":{"id":"4","flags":32832,"components":[{"type":99}]},"data":{"id":7,"custom_id":"tap"}}`))
	must(t, err)
	want(t, "ticket", answerWith, ticket{"1", "t"})
	want(t, "fields", [4]string{in.ChannelID, in.UserID, in.MessageID, in.CustomID}, [4]string{"2", "3", "4", "tap"})
	want(t, "permissions beside a 65th bit", in.Permissions, ManageServer)
	want(t, "ephemeral", in.Ephemeral, true)
}

func TestAChannelsPermissionsMayBeUnknown(t *testing.T) {
	t.Parallel()
	in, _, err := decodeInteraction([]byte(`{"type":2,"data":{"name":"toy","options":[{"name":"channel","type":7,"value":"5"}],
		"resolved":{"channels":{"5":{"id":"5","name":"daily","type":0,"permissions":"8"}}}}}`))
	must(t, err)
	channel, given := in.Channel("channel")
	want(t, "given", given, true)
	want(t, "channel", channel, Channel{ID: "5"})
}

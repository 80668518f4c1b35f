package main

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"
)

// discordClock returns a function that asks Discord for the time. From this
// machine's clock alone, a jump of a year looks the same as a year switched off.
func discordClock(apiURL string) func(context.Context) (time.Time, error) {
	// This route needs no token.
	address := strings.TrimRight(cmp.Or(strings.TrimSpace(apiURL), usualAPIURL), "/") + "/gateway"
	client := http.Client{Timeout: 10 * time.Second}
	return func(ctx context.Context) (time.Time, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return time.Time{}, err
		}
		request.Header.Set("User-Agent", "DiscordBot (spiderbot, "+release()+")")
		answer, err := client.Do(request)
		if err != nil {
			return time.Time{}, err
		}
		defer answer.Body.Close()
		return http.ParseTime(answer.Header.Get("Date"))
	}
}

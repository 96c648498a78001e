package web

import "net/url"

// A Link carries a client and its URLs through a public type, without making them public.
type Link struct {
	client  *Client
	cardURL *url.URL
}

// LinkTo wraps a client.
func LinkTo(client *Client) Link { return Link{client: client} }

// LinkToCard wraps a client, and the URL from which a GET gave the card.
func LinkToCard(client *Client, cardURL *url.URL) Link { return Link{client: client, cardURL: cardURL} }

// ClientOf unwraps the client.
func ClientOf(link Link) *Client { return link.client }

// URLsOf unwraps the URL that the user typed and that of the card, with any secrets.
// The card's is nil unless a GET gave the card.
func URLsOf(link Link) (typed, card *url.URL) { return link.client.typed, link.cardURL }

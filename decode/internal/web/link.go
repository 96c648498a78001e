package web

// A Link carries a client through a public type without making the client's methods public.
type Link struct{ client *Client }

// LinkTo wraps a client.
func LinkTo(client *Client) Link { return Link{client} }

// ClientOf unwraps one.
func ClientOf(link Link) *Client { return link.client }

package convert

func removeSignatures(w *work) {
	if signatures := w.doc.Get("signatures"); !signatures.Empty() && w.doc != w.card.Doc && !w.comparing {
		w.lose(signatures, "the card has changed, so its signatures no longer verify; sign it again with: cardscope sign")
		w.doc = w.doc.Without("signatures")
	}
}

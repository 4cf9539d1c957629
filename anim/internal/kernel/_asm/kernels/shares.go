package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// sharer is the twin of shares_portable.go. It goes down the ranks, from the last item to the first.
type sharer struct {
	open   Place // What the ranks so far have left uncovered.
	masks  Place
	stride Int // The bytes that one item's shares take.
	// These are just past the rank in hand: its last item, and that item's shares.
	item, shares Place
}

func shares() {
	items := Argument("items").Follow()
	n := Argument("n").Int()
	s := sharer{open: Argument("left").Follow(), masks: Argument("masks").Follow()}
	s.stride = Argument("rows").Int().Scaled(s.open.Size())
	s.item = items.Index(n).Cursor()
	s.shares = Argument("dst").Follow().Offset(n.Times(s.stride)).Cursor()

	s.eachRow(func(row Int) { Store(s.open.Offset(row), one[Row]()) })
	Do(func() Condition {
		IfElse(s.item.At(-1).Field("Group").Int().Is(1), s.alone, s.among)
		return items.Before(s.item)
	})
}

func (s sharer) eachRow(body func(row Int)) { EachOffset(s.stride, s.open.Size(), body) }

func (s sharer) maskOf(item Place) Place { return s.masks.Index(item.Field("Mask").Int()) }

func adds(item Place) Condition { return item.Field("Cover").Int().IsZero() }

// alone is the short way for a rank of one item.
func (s sharer) alone() {
	s.item.Advance(-1)
	s.shares.Retreat(s.stride)
	weight := s.item.Field("Weight").FillRow()
	mask := s.maskOf(s.item).Cursor()

	share := func(row Int) (wanted, open Row) {
		wanted = Mul(weight, mask.Offset(row).Row())
		open = s.open.Offset(row).Row()
		Store(s.shares.Offset(row), Mul(wanted, open))
		return wanted, open
	}
	IfElse(adds(s.item), func() {
		s.eachRow(func(row Int) { share(row) })
	}, func() {
		s.eachRow(func(row Int) {
			wanted, open := share(row)
			Store(s.open.Offset(row), Mul(open, fromOne(wanted)))
		})
	})
}

// among is for a rank of several, whose cover is summed first.
func (s sharer) among() {
	count := s.item.At(-1).Field("Group").Int()
	first := s.item.Cursor()
	first.Retreat(count.Scaled(first.Size()))

	s.eachRow(func(row Int) {
		masked := func(item Place, field string) Row {
			return Mul(item.Field(field).FillRow(), s.maskOf(item).Offset(row).Row())
		}

		cover := masked(first, "Cover")
		item := first.At(1).Cursor()
		Do(func() Condition {
			Set(cover, Add(cover, masked(item, "Cover")))
			item.Advance(1)
			return item.Before(s.item)
		})

		forAdditives := s.open.Offset(row).Row()
		forOverrides := Div(forAdditives, Most(cover, one[Row]()))
		Store(s.open.Offset(row), Mul(forAdditives, fromOne(Least(one[Row](), cover))))

		share := s.shares.Offset(row).Cursor()
		Do(func() Condition {
			item.Advance(-1)
			share.Retreat(s.stride)
			wanted := masked(item, "Weight")
			IfElse(adds(item),
				func() { Store(share, Mul(wanted, forAdditives)) },
				func() { Store(share, Mul(wanted, forOverrides)) })
			return first.Before(item)
		})
	})

	s.shares.Retreat(count.Times(s.stride))
	s.item.MoveTo(first)
}

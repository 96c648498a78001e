package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// An interfaceGroup holds the entries of supportedInterfaces that differ at most in their version.
type interfaceGroup struct {
	first     meaning.Endpoint
	byVersion map[string]*model.Value
}

// A groupedList is supportedInterfaces, taken apart so that it can be written again for other versions.
type groupedList struct {
	groups    []*interfaceGroup         // in the card's order
	byVersion map[string][]*model.Value // the entries of the groups, in the card's order
	untouched []*model.Value            // the entries that are in no group
}

// relist lists each chosen endpoint once for each version that it may declare. Other entries follow, as they are.
func (c *conversion) relist(versions []string, chosen func(meaning.Endpoint) bool) {
	grouped := c.groupInterfaces(versions, chosen)
	var items []*model.Value
	restPathsChange := false
	for i, version := range versions {
		gainsVersion := func(group *interfaceGroup) bool {
			return group.byVersion[version] == nil && c.mayDeclare(group.first, version)
		}
		// Where interfaces differ in what they speak, the order of one version says nothing of another's.
		if c.limited() && !slices.ContainsFunc(grouped.groups, gainsVersion) {
			items = append(items, grouped.byVersion[version]...)
			continue
		}
		for _, group := range grouped.groups {
			if item := group.byVersion[version]; item != nil {
				items = append(items, item)
				continue
			}
			original := group.first
			if !c.mayDeclare(original, version) {
				continue
			}
			originalStays := slices.Contains(versions, original.Minor())
			isCopy := i > 0 || originalStays // otherwise the entry only changes its version
			if isCopy && !c.mayCopy(original.Object, 1, "list fewer interfaces") {
				return
			}
			if originalStays {
				c.note(Moved, original.Object, describe(original)+" is now listed for "+version+" too")
			}
			if original.BindingName() == meaning.REST && before10(original.Minor()) != before10(version) {
				restPathsChange = true
			}
			items = append(items, withVersion(original.Object, version))
		}
	}
	if restPathsChange {
		c.warnOfRESTPrefix()
	}
	items = append(items, grouped.untouched...)
	list := c.doc.Get(listKey)
	c.doc = c.doc.With(listKey, list.WithItems(items))
}

// groupInterfaces groups the chosen entries that can have one of the versions, and reports each whose version goes.
func (c *conversion) groupInterfaces(versions []string, chosen func(meaning.Endpoint) bool) groupedList {
	grouped := groupedList{byVersion: map[string][]*model.Value{}}
	byIdentity := map[string]*interfaceGroup{}
	for _, item := range c.doc.Get(listKey).Items() {
		e := meaning.EndpointOf(item)
		allowed := slices.DeleteFunc(slices.Clone(versions), func(version string) bool {
			return version != e.Minor() && !c.mayDeclare(e, version)
		})
		if item.Kind != model.Object || !chosen(e) || len(allowed) == 0 {
			grouped.untouched = append(grouped.untouched, item)
			continue
		}
		key := identity(item)
		group := byIdentity[key]
		if group == nil {
			group = &interfaceGroup{first: e, byVersion: map[string]*model.Value{}}
			byIdentity[key] = group
			grouped.groups = append(grouped.groups, group)
		}
		group.byVersion[e.Minor()] = item
		grouped.byVersion[e.Minor()] = append(grouped.byVersion[e.Minor()], item)
		if !slices.Contains(versions, e.Minor()) {
			c.noteNewVersions(e, allowed)
		}
	}
	return grouped
}

// noteNewVersions reports that an endpoint declares these versions instead of the one that it had.
func (c *conversion) noteNewVersions(e meaning.Endpoint, versions []string) {
	was := e.Minor()
	if !e.Version.FromInput() && len(meaning.CardVersions(c.card.Doc)) == 0 {
		was = "no version"
	}
	at := cmp.Or(inputOf(e.Version), e.Object)
	change := describe(e) + " declared " + was + ", and now declares " + strings.Join(versions, " and ")
	if meaning.IsNewer(was) { // Only the server knows whether it still speaks that too.
		c.lose(at, change)
	} else {
		c.note(Moved, at, change)
	}
}

package ecs

import (
	"fmt"
	"reflect"
	"slices"
)

// A matcher decides which entities a query or a journal covers: those that meet
// every clause. Most of that is decided once for a table.
type matcher struct {
	clauses  []clause
	perRow   []clause // those of clauses that name a sparse component
	disabled bool     // it covers disabled entities too
}

// A clause is met if any of its conditions is.
type clause []condition

type condition struct {
	component *component
	absent    bool
}

func newMatcher(w *World, terms []term, filters []Filter) matcher {
	var m matcher
	for _, t := range terms {
		m.disabled = m.disabled || t.component.typ == reflect.TypeFor[Disabled]()
		if !t.optional {
			m.require(clause{{component: t.component}})
		}
	}
	for _, f := range filters {
		m.disabled = m.disabled || f.includeDisabled
		if conditions, always := m.flatten(w, f); !always {
			m.require(conditions)
		}
	}
	return m
}

// flatten returns the clause that f stands for, unless f lets everything through.
func (m *matcher) flatten(w *World, f Filter) (conditions clause, always bool) {
	switch {
	case f.typ != nil:
		m.disabled = m.disabled || f.typ == reflect.TypeFor[Disabled]()
		return clause{{w.componentOf(f.typ), f.without}}, false
	case f.anyOf == nil:
		return nil, true
	}
	for _, alternative := range *f.anyOf {
		more, all := m.flatten(w, alternative)
		conditions, always = append(conditions, more...), always || all
	}
	return conditions, always
}

func (m *matcher) require(c clause) {
	for _, other := range m.clauses {
		if len(c) == 1 && len(other) == 1 && other[0] == (condition{c[0].component, !c[0].absent}) {
			panic(fmt.Sprintf("ecs: component %v is both required and excluded, so nothing can match", c[0].component.typ))
		}
	}
	m.clauses = append(m.clauses, c)
	if slices.ContainsFunc(c, func(c condition) bool { return c.component.sparse != nil }) {
		m.perRow = append(m.perRow, c)
	}
}

// names reports whether a clause names a sparse component.
func (m *matcher) names(sparse *component) bool {
	return slices.ContainsFunc(slices.Concat(m.perRow...), func(c condition) bool { return c.component == sparse })
}

// matches reports whether rows of t can match. With no perRow clause, they all do.
func (m *matcher) matches(t *table) bool {
	possible := func(c condition) bool { return c.component.sparse != nil || t.has(c.component) != c.absent }
	for _, c := range m.clauses {
		if !slices.ContainsFunc(c, possible) {
			return false
		}
	}
	return m.disabled || !t.disabled
}

// allMet reports whether the entity at a place meets the clauses.
func allMet(clauses []clause, at place) bool {
clauses:
	for _, conditions := range clauses {
		for _, c := range conditions {
			if c.component.has(at) != c.absent {
				continue clauses
			}
		}
		return false
	}
	return true
}

// blocks returns a bit for each block of p, whose table matches, that may have a matching row.
func (m *matcher) blocks(p *page) uint64 {
	blocks := lowBits((len(p.entities) + blockRows - 1) / blockRows)
	for _, conditions := range m.perRow {
		var met uint64
		for _, c := range conditions {
			met |= c.blocks(p.base.page())
		}
		blocks &= met
	}
	return blocks
}

// rows returns a bit for each matching row in a block of p, whose table matches.
func (m *matcher) rows(p *page, block uint) uint64 {
	rows := lowBits(max(0, len(p.entities)-int(block)*blockRows))
	for _, conditions := range m.perRow {
		var met uint64
		for _, c := range conditions {
			if present := c.component.presence(p.base.page(), block); c.absent {
				met |= ^present
			} else {
				met |= present
			}
		}
		rows &= met
	}
	return rows
}

func (c condition) blocks(pageID uint32) uint64 {
	switch s, column := c.component.sparse, c.component.column(pageID) != nil; {
	case s != nil && column && !c.absent:
		return s.present[pageID].summary
	case s != nil && c.absent, column != c.absent:
		return allBits
	}
	return 0
}

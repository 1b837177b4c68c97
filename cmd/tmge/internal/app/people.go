package app

import "tmge/cmd/tmge/internal/play"

// Same says that two people are one.
func Same(a, b Person) bool { return play.Same(a, b) }

// IndexOf returns a person's place among people, or -1.
func IndexOf(people []Person, person Person) int { return play.IndexOf(people, person) }

// Names returns the people's names.
func Names(people []Person) []string { return play.Names(people) }

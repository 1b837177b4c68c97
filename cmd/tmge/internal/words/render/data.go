package render

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// datum is a row of a report for other programs: an object in JSON, and rows in CSV.
type datum interface{ csv() [][]string }

// export writes a list as CSV under the header, or as a JSON array with an object a line.
// Nothing is written if the list fails before its first row.
func (s *sheet) export(ctx context.Context, header string, list func(add func(datum) error) error) error {
	if s.Format == CSV {
		return s.exportCSV(ctx, header, list)
	}
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	before, closing := "[\n  ", "[]"
	err := list(func(row datum) error {
		object.Reset()
		if err := encoder.Encode(row); err != nil {
			return err
		}
		s.WriteString(before)
		before, closing = ",\n  ", "\n]"
		_, err := s.Write(bytes.TrimSpace(object.Bytes()))
		return err
	})
	s.line(closing)
	return err
}

func (s *sheet) exportCSV(ctx context.Context, header string, list func(add func(datum) error) error) error {
	// Excel reads UTF-8 only after a byte order mark, which scripts are spared where it is not needed.
	err := s.ledger.View(ctx, func(r *repo.Reader) error {
		everyone, err := r.Players()
		if err != nil {
			return err
		}
		names := convert(everyone, func(p players.Player) string { return p.Name })
		if strings.Contains(","+header, ",event,") {
			var all []events.Event
			all, err = r.Events()
			names = append(names, convert(all, func(e events.Event) string { return e.Name })...)
		}
		if !isPrintableASCII(strings.Join(names, "")) {
			s.WriteString("\ufeff")
		}
		return err
	})
	if err != nil {
		return err
	}
	s.line(strings.ReplaceAll(header, ",", string(s.Delimiter)))
	var rows bytes.Buffer
	writer := csv.NewWriter(&rows)
	writer.Comma = s.Delimiter
	return list(func(row datum) error {
		rows.Reset()
		records := row.csv()
		if s.Delimiter == ';' {
			for i := range records {
				records[i] = convert(records[i], withDecimalComma)
			}
		}
		if err := writer.WriteAll(records); err != nil {
			return err
		}
		_, err := s.Write(rows.Bytes())
		return err
	})
}

// exportAll is export for a list that is already in memory.
func exportAll[Row datum](ctx context.Context, s *sheet, header string, rows []Row) error {
	return s.export(ctx, header, func(add func(datum) error) error {
		for _, row := range rows {
			if err := add(row); err != nil {
				return err
			}
		}
		return nil
	})
}

// stamp is an instant in RFC 3339, in UTC and to the millisecond as the ledger keeps it.
type stamp string

func stampOf(t time.Time) stamp { return stamp(t.UTC().Format("2006-01-02T15:04:05.000Z")) }

func stampUnlessZero(t time.Time) *stamp {
	if t.IsZero() {
		return nil
	}
	return new(stampOf(t))
}

func unlessZero[Text ~string](text Text) *Text {
	if text == "" {
		return nil
	}
	return &text
}

// fields turns the values of a datum into one CSV row. A nil pointer is an empty field.
func fields(values ...any) []string {
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = field(value)
	}
	return row
}

func field(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case userText:
		return v.String()
	case stamp:
		return string(v)
	case int:
		return strconv.Itoa(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	case *string:
		return nullable(v)
	case *userText:
		return nullable(v)
	case *stamp:
		return nullable(v)
	case *int:
		return nullable(v)
	case *int64:
		return nullable(v)
	case *float64:
		return nullable(v)
	}
	panic("render: a CSV field of an unknown type")
}

func nullable[Value any](value *Value) string {
	if value == nil {
		return ""
	}
	return field(*value)
}

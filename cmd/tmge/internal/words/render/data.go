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

// exportRow is one record of an export: an object in JSON, and one or more rows in CSV.
type exportRow interface{ csv() [][]string }

// export writes a list as CSV under the header, or as a JSON array with an object a line.
// Nothing is written if the list fails before its first row.
func (s *sheet) export(ctx context.Context, header string, list func(add func(exportRow) error) error) error {
	if s.Format == CSV {
		return s.exportCSV(ctx, header, list)
	}
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	before, closing := "[\n  ", "[]"
	err := list(func(row exportRow) error {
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

func (s *sheet) exportCSV(ctx context.Context, header string, list func(add func(exportRow) error) error) error {
	// Excel reads UTF-8 only after a byte order mark. That trips up scripts, so it is written only if a name is not ASCII.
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
	return list(func(row exportRow) error {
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
func exportAll[Row exportRow](ctx context.Context, s *sheet, header string, rows []Row) error {
	return s.export(ctx, header, func(add func(exportRow) error) error {
		for _, row := range rows {
			if err := add(row); err != nil {
				return err
			}
		}
		return nil
	})
}

// timestamp is a time in RFC 3339, in UTC and truncated to milliseconds.
type timestamp string

func timestampOf(t time.Time) timestamp { return timestamp(t.UTC().Format("2006-01-02T15:04:05.000Z")) }

func optionalTimestamp(t time.Time) *timestamp {
	if t.IsZero() {
		return nil
	}
	return new(timestampOf(t))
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
	case timestamp:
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
	case *timestamp:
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

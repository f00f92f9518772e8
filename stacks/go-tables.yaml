format: 1
name: go-tables
summary: The tables of GORM's models, and of the queries that it builds.
language: go
coverage: partial
why: Embedded structs with a prefix, Ent and Bun are not read.
rules:
  - match: type $_ extends gorm.Model
    table: {do: model, naming: snake plural, fields: declared}
    column: {name: [id, created_at, updated_at, deleted_at]}
  - match: "@gorm($tag)"
    where: {tag: "like ^-(:all)?$"}
    column: {do: ignore}
  - match: "@gorm($tag)"
    where: {tag: "like (?i)(^|;) *column:"}
    table: {do: model, naming: snake plural, fields: declared}
    column: {name: 'edit($tag, "(?i)^(.*;)? *column:([^;]*).*$", "$2")'}
  - match: ["@gorm($_)", function TableName]
    table: {do: model, naming: snake plural, fields: declared}
  - match: $_.AutoMigrate($model)
    table: {do: model, model: $model, naming: snake plural, fields: declared}
  - match: $_.Table($n)
    imports: [gorm.io/gorm, github.com/jinzhu/gorm]
    table: {do: query, name: $n}
shapes:
  tables:
    table: [TableName]
    undoes: [Down, down, Rollback]
    lists: [Select, Pluck]
    writes: [Create, Save, Update*, Delete]
examples:
  - code: |
      package desk
      import "gorm.io/gorm"
      type Loan struct {
        gorm.Model
        Remark string `gorm:"size:80;column:note"`
        ReaderID uint
        Reader Reader
        Days int `gorm:"-"`
      }
      type Reader struct { FullName string }
      func (Reader) TableName() string { return "members" }
      type ShelfEntry struct { Label string `gorm:"index"` }
      type Fine struct { Amount int }
      func start(db *gorm.DB) {
        db.AutoMigrate(&Fine{})
        db.Table("tags").Select("id, label").Where("kind = ?", kind)
        db.Exec(`INSERT INTO visits (reader_id, at) VALUES ($1, now())`)
      }
    tables:
      - model loans created_at deleted_at id note reader_id updated_at
      - model members full_name
      - model shelf_entries label
      - model fines amount
      - reads tags id? kind? label?
      - inserts visits at reader_id

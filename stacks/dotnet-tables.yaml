format: 1
name: dotnet-tables
summary: The tables of Entity Framework's migrations and models, and of FluentMigrator.
language: csharp
coverage: partial
why: Owned types and inheritance strategies are not read.
rules:
  - match: type $_ extends Migration|AutoReversingMigration|ForwardOnlyMigration
    table: {do: migration}
  - match: $_.CreateTable(name=$n)
    table: {do: create, name: $n}
  - match: $_.DropTable(name=$n)
    table: {do: drop, name: $n}
  - match: "$_.RenameTable(name=$n, newName: $to)"
    table: {do: rename, name: $n, to: $to}
  - match: $_.Column<$T>(...)
    column: {type: $T}
  - match: $_.AddColumn<$T>(name=$n, table=$t)
    column: {table: $t, name: $n, type: $T}
  - match: $_.AlterColumn<$T>(name=$n, table=$t)
    column: {do: change, table: $t, name: $n, type: $T}
  - match: $_.DropColumn(name=$n, table=$t)
    column: {do: drop, table: $t, name: $n}
  - match: $_.RenameColumn(name=$n, table=$t, newName=$to)
    column: {do: rename, table: $t, name: $n, to: $to}

  - match: Create.Table($n)
    table: {do: create, name: $n}
  - match: Alter.Table($n)
    table: {do: alter, name: $n}
  - match: Delete.Table($n)
    table: {do: drop, name: $n}
  - match: Rename.Table($n).To($to)
    table: {do: rename, name: $n, to: $to}
  - match: $_.WithColumn|AddColumn($n)
    imports: [FluentMigrator*]
    column: {name: $n, spec: $n}
  - match: Delete.Column($n).FromTable($t)
    column: {do: drop, table: $t, name: $n}
  - match: Rename.Column($n).OnTable($t).To($to)
    column: {do: rename, table: $t, name: $n, to: $to}

  - match: as DbSet<$T>()
    table: {do: model, model: $T, naming: member, fields: declared}
  - match: [as EntityTypeBuilder<$T>(), $_.Entity<$T>(...)]
    table: {do: model, model: $T, naming: same, fields: declared}
  - match: $_.ToTable|ToView(name=$n)
    table: {do: name, to: $n}
  - match: $_.Property($f)
    column: {field: $f}
  - match: $_.Ignore($f)
    where: {f: function}
    imports: [Microsoft/EntityFrameworkCore*]
    column: {do: ignore, field: $f}
  - match: "@Table(name=$n)"
    on: type
    table: {do: model, name: $n, fields: declared}
  - match: "@Column(name=$n)"
    column: {name: $n}
  - match: "@NotMapped"
    on: field
    column: {do: ignore}
shapes:
  tables:
    name: [HasColumnName, name]
    nullable: [nullable]
    not_null: [IsRequired]
    filled: [defaultValue*, computedColumnSql, rowVersion, Annotation, HasDefaultValue*, ValueGeneratedOnAdd]
    undoes: [Down]
examples:
  - files:
      Migrations/20240101000000_First.cs: |
        public partial class First : Migration {
          protected override void Up(MigrationBuilder migrationBuilder) {
            migrationBuilder.CreateTable(name: "Loans", schema: "desk", columns: table => new {
              Id = table.Column<int>(nullable: false).Annotation("SqlServer:Identity", "1, 1"),
              DueOn = table.Column<DateTime>(nullable: false),
              Note = table.Column<string>(nullable: true),
              Old = table.Column<string>(nullable: true)
            }, constraints: table => { table.PrimaryKey("PK_Loans", x => x.Id); });
            migrationBuilder.CreateTable(name: "Drafts", columns: table => new { Id = table.Column<int>() });
          }
          protected override void Down(MigrationBuilder migrationBuilder) { migrationBuilder.DropTable(name: "Loans"); }
        }
      Migrations/20240201000000_Second.cs: |
        public partial class Second : Migration {
          protected override void Up(MigrationBuilder b) {
            b.DropTable(name: "Drafts");
            b.DropColumn(name: "Old", table: "Loans");
            b.RenameColumn(name: "Note", table: "Loans", newName: "Remark");
            b.AddColumn<int>(name: "Days", table: "Loans", nullable: false, defaultValue: 0);
            b.AlterColumn<string>(name: "Remark", table: "Loans", nullable: false);
            b.RenameTable(name: "Loans", newName: "Lending");
            b.Sql("ALTER TABLE Lending ADD Desk int");
          }
        }
    tables: [makes lending days desk dueon! id remark!]
  - file: Migrations/M1.cs
    code: |
      using FluentMigrator;
      public class M1 : Migration {
        public override void Up() {
          Create.Table("Fine").WithColumn("Id").AsInt32().WithColumn("Sum").AsDecimal().WithColumn("Why").AsString();
          Create.Table("Spare").WithColumn("Id").AsInt32();
          Alter.Table("Fine").AddColumn("Paid").AsBoolean();
          Delete.Column("Why").FromTable("Fine");
          Rename.Column("Sum").OnTable("Fine").To("Amount");
          Rename.Table("Fine").To("Fines");
          Delete.Table("Spare");
        }
      }
    tables: [makes fines amount id paid]
  - files:
      Desk.cs: |
        using Microsoft.EntityFrameworkCore;
        class Desk : DbContext {
          public DbSet<Loan> Loans { get; set; }
          public DbSet<Reader> Readers => Set<Reader>();
          protected override void OnModelCreating(ModelBuilder b) {
            b.Entity<Reader>().ToTable("Member");
            b.Entity<Loan>(e => { e.Property(x => x.Note).HasColumnName("Remark"); e.Ignore(x => x.Days); });
          }
        }
        class ShelfMap : IEntityTypeConfiguration<Shelf> {
          public void Configure(EntityTypeBuilder<Shelf> b) { b.ToTable("shelves"); b.Property(x => x.Mark).HasColumnName("label"); }
        }
      Models.cs: |
        class Loan { public int Id { get; set; } public string Note { get; set; }
          public int Days { get; set; } public Reader Reader { get; set; } }
        class Reader { public int Id { get; set; } public List<Loan> Loans { get; set; } }
        class Shelf { public string Mark { get; set; } }
        [Table("fine")] class Fine { [Column("sum")] public decimal Amount { get; set; } [NotMapped] public bool Late { get; set; } }
    tables: [model loans id remark, model member id, model shelves label, model fine sum]

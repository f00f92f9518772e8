format: 1
name: php-tables
summary: The tables of Laravel's migrations, models and query builder, and of Doctrine entities.
language: php
coverage: partial
why: An Eloquent model lists no columns, so its uses of one are known by name alone.
rules:
  - match: file
    file: &migrations (^|/)database/migrations/
    table: {do: migration}
  - match: ["Schema.create($n, $_)", "Schema.connection($_).create($n, $_)"]
    table: {do: create, name: $n}
  - match: ["Schema.table($n, $_)", "Schema.connection($_).table($n, $_)"]
    table: {do: alter, name: $n}
  - match: Schema.drop|dropIfExists($n)
    table: {do: drop, name: $n}
  - match: Schema.rename($n, $to)
    table: {do: rename, name: $n, to: $to}
  - match: $_.dropColumn|dropConstrainedForeignId($names...)
    column: {do: drop, name: $names}
  - match: $_.renameColumn($n, $to)
    column: {do: rename, name: $n, to: $to}
  - match: $_.id|increments|*Increments($n?)
    file: *migrations
    column: {name: $n or id}
  - match: $_.timestamps|timestampsTz|nullableTimestamps(...)
    file: *migrations
    column: {name: [created_at, updated_at]}
  - match: $_.softDeletes|softDeletesTz(...)
    file: *migrations
    column: {name: deleted_at}
  - match:
      - $_.string|char|text|*Text|integer|*Integer|float|double|decimal|boolean|enum|json|jsonb($n)
      - $_.date|dateTime*|time|timestamp|timestampTz|year|binary|uuid|ulid|foreignId|foreignUuid|ipAddress($n)
    file: *migrations
    column: {name: $n, nullable: no}
  - match: [DB.table($n), DB.connection($_).table($n)]
    table: {do: query, name: $n}
  - match: type $_ extends Model|Authenticatable|Pivot
    imports: [Illuminate/*]
    table: {do: model, naming: snake plural, fields: all}

  - match: "@Entity"
    on: type
    imports: &doctrine [Doctrine/ORM*]
    table: {do: model, naming: snake}
  - match: "@Table(name=$n)"
    imports: *doctrine
    table: {do: model, name: $n}
  - match: "@Column|JoinColumn(name: $n?)"
    imports: *doctrine
    column: {name: $n}
shapes:
  tables:
    nullable: [nullable]
    filled: [default, useCurrent, autoIncrement, storedAs, virtualAs]
    changes: [change]
    table: [table]
    undoes: [down]
    lists: [select, addSelect, pluck, value]
    writes: [insert*, update*, upsert, delete, increment, decrement, truncate]
examples:
  - file: database/migrations/2024_01_01_000000_first.php
    code: |
      <?php
      return new class extends Migration {
        public function up(): void {
          Schema::create('loans', function (Blueprint $table) {
            $table->id();
            $table->string('note')->nullable();
            $table->string('old');
            $table->unsignedInteger('days')->default(0);
            $table->foreignId('reader_id')->constrained();
            $table->timestamps();
            $table->softDeletes();
          });
          Schema::create('drafts', function (Blueprint $table) { $table->id(); });
          Schema::table('loans', function (Blueprint $table) {
            $table->dropColumn(['old']);
            $table->renameColumn('note', 'remark');
            $table->text('remark')->change();
          });
          Schema::drop('drafts');
          Schema::rename('loans', 'lending');
        }
        public function down(): void { Schema::dropIfExists('lending'); }
      };
    tables: [makes lending created_at days deleted_at id reader_id! remark! updated_at]
  - files:
      Reader.php: |
        <?php
        use Illuminate\Database\Eloquent\Model;
        class Reader extends Model { protected $table = 'members'; }
        class ShelfMark extends Model {
          function late() { return DB::table('loans')->where('state', 'late')->select('id', 'due_on')->get(); }
        }
      Fine.php: |
        <?php
        use Doctrine\ORM\Mapping as ORM;
        #[ORM\Entity]
        #[ORM\Table(name: 'fines')]
        class Fine {
          #[ORM\Column] private int $paidAmount;
          #[ORM\Column(name: 'why')] private string $reason;
          private bool $late;
        }
    tables: [model members *, model shelf_marks *, "reads loans due_on? id? state?", model fines paid_amount why]

# What frames need to know of English. modules/dates/grammar.py has the notation of `dates`, and docs/frames.md its facts.
words:
  # Clauses
  joining: and or nor
  contrasting: but yet
  linking: so then otherwise
  subordinating: >-
    if unless because cause since although though while whereas when whenever once until till before after as whether
    that provided
  conditional: if unless
  long links: as_soon_as as_long_as in_case so_that even_if even_though only_if and_then now_that as_if provided_that
  subjects: i we he she they
  with a verb: >-
    i'm i'll i'd i've we're we'll we'd we've you're you'll you'd you've they're they'll they'd they've he's he'll he'd
    she's she'll she'd it's it'll it'd that's that'll that'd there's there'll what's who's where's how's let's
  infinitive: to
  gerund endings: ing
  finite endings: s are were will would can could should must might n't
  asking: please
  suggesting: how_about what_about
  no link: than like
  particles: up down off out in on back over away

  # Roles
  giving: >-
    send sends sent sending give gives gave given forward forwarded email emailed mail text write wrote reply respond
    show hand pass pay paid transfer lend owe explain say said talk talked speak spoke report assign introduce sell sold
  to a person: to
  handing: send sends sent give gives gave forward email emailed mail text show hand pass pay paid lend owe
  commands: >-
    text email message mail call ring phone hand book order schedule set forward transfer ship snooze block reserve
    invite ping rebook reschedule pencil
  objects: me him her us them it the a an my our your his their
  temporal: >-
    after before during until till since when whenever always never often sometimes usually again already once twice
    then still yet ever recently currently immediately eventually finally lately asap

  # Whether a clause speaks of the past
  past: >-
    was were wasn't weren't did didn't had met went came saw left spoke sent paid bought got took gave told wrote ate
    began flew drove won lost sold ran slept woke broke fell born
  past endings: ed
  perfect: have has i've we've you've they've
  ahead: >-
    will won't i'll we'll shall should would i'd can could going gonna need want wanted needed hoped hoping planned planning
    thinking wondering looking supposed meant booked reserved scheduled rescheduled confirmed moved postponed changed
    arranged expected invited requested asked due found located tickets ticket reservation appointment
    i've_got we've_got you've_got they've_got he's_got she's_got have_got has_got haven't_got have_you_got have_i_got have_we_got

  # What a bare number is
  measuring: >-
    number numbers scale rate rated rating count counting volume brightness temperature thermostat price priced page pages
    age aged ages score level divide divided multiply multiplied increase increased decrease reduce reduced raise lower
    grew rose won lost look looking chapter
  counted: of percent per out point hundred thousand million billion one ones time times
  days: today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday
  lasting: for
  appointing: reschedule rescheduled schedule scheduled set reminder meeting appointment call
  spanning: open free busy available away block blocked shift hours runs lasts
  setting: alarm alarms reminder wake
  moving: move moved reschedule rescheduled change changed push pushed shift postpone postponed switch bring
  roughly: about around approximately roughly

  # A number that is put forward by itself
  proposing: make_it make_that say try can_do could_do we_do you_do let's_do prefer preferably ideally mean meant
  opening: maybe perhaps probably no yes yeah ok okay or
  closing: or instead then please if but so
  suiting: >-
    work works suit suits ok okay alright sounds is_fine is_good is_great is_perfect is_better is_best is_ok is_okay is_too
    is_a_bit is_no_good it_is would_be would_work would_suit would_do will_work will_do could_work should_work should_be
    might_work might_be doesn't_work won't_work be_ok be_okay be_better be_too too_early too_late
  when: when
  asking the time: what_time which_time what_times how_early how_late
  asking a count: how_many how_much how_old how_long how_big how_far who
  untimely: too_early too_late bit_early bit_late
  appointments: >-
    meeting call appointment interview session lesson class standup breakfast lunch dinner supper work office alarm
    reminder start

  # Whether a clause takes up what was said before
  offering: >-
    let's lets say about can could shall should would i'd free available open work works suit suits fine good great ok okay
    better best prefer make what_time when want call come meet see
  refusing: not no can't cannot couldn't won't don't doesn't isn't aren't never busy except unless was were
  starting: >-
    start starts started starting begin begins began leave leaves left leaving depart departs departing go going fly flying
    arrive arrives arriving check_in checking_in
  ending: >-
    end ends ended ending finish finishes finished wrap back return returns returned returning leave leaves leaving arrive
    arrives arriving land lands check_out checking_out goes_until runs_until lasts_until
  apart: or but instead not no so because since before by need must

  # Am or pm
  morning: wake waking alarm breakfast sunrise
  afternoon: lunch
  evening: dinner supper party drinks concert movie sunset bed bedtime close closes
  dining: table restaurant
  abbreviations: a p m am pm jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed weds thu thur thurs fri sat sun

dates:
  zero: 0 | oh | o | zero
  about: about | around | approximately | roughly | exactly
  dash: to | - | until | till | til | through | thru

  # Times of day
  part: >-
    morning part=morning | afternoon part=afternoon | evening part=evening | night part=night | lunchtime part=midday
  am or pm: (am | a .? m) part=am | (pm | p .? m) part=pm
  zone: >-
    (utc | gmt | bst | cet | cest | est | edt | cst | cdt | mst | mdt | pst | pdt | et | pt | (eastern | central | mountain | pacific) (standard? time)?)
  half: <am or pm> | in the <am or pm> | (in the | at) (early | late)? <part>
  minutes: <zero> {minute:0-9} | {minute:10-59}
  hour: "{hour:1-12}"
  o'clock: o clock | oclock
  noon: (12 | high)? (noon | midday | mid day) hour=12 exact=1 | twelve (noon | midday) hour=12 exact=1 | (12 | twelve)? midnight hour=24
  digits: >-
    ({hour:0-24} | 0 {hour:0-9} exact=1) : <minutes> (: (0 {second:0-9} | {second:10-59}))?
  past the hour: >-
    (half minute=30 | a? quarter minute=15 | {minute:1-59} (minutes | minute | mins)?) past
    | (a? quarter minute=15 | {minute:1-59} (minutes | minute) | five minute=5 | ten minute=10 | twenty minute=20) after
    | (a? quarter before=15 | {before:1-59} (minutes | minute | mins)) (to | till | til | before | of)
  to the hour: (five before=5 | ten before=10 | twenty before=20 | twenty five before=25 | {before:13-29}) (to | till | til)
  ish: >-
    oneish hour=1 | twoish hour=2 | threeish hour=3 | fourish hour=4 | fiveish hour=5 | sixish hour=6 | sevenish hour=7
    | eightish hour=8 | nineish hour=9 | tenish hour=10 | elevenish hour=11 | twelveish hour=12 | noonish hour=12
  # A number that needs a reason to be a time
  bare: >-
    <hour> (-? ish)? | <ish> | {hour:1-23} .? <minutes> | 0 {hour:1-9} .? <minutes> exact=1 | <to the hour> <hour> | half <hour> minute=30
  doubtful: <bare> unless=counting unless=measuring
  clock: >-
    (<noon> | (<past the hour> | <to the hour>) <noon>
    | (<digits> | {hour:1-24} <o'clock> | <past the hour> <hour> <o'clock>? unless=counting
    | (half minute=30 | a? quarter minute=15) past <hour> | {hour:13-23} h <minutes>) <half>?
    | (<bare> | 0 {hour:1-9} | {hour:13-23} | {clock:100-1259}) <half> | <digits> (a part=am | p part=pm) unless=counting
    | (<zero> {clock:100-959} | {clock:1000-2359} if=heard) hours exact=1) (sharp | -? ish | <zone>)?
  at a clock: >-
    (at (<about> | like | maybe)? | <about>) (<clock> | <doubtful>) | at ({hour:13-23} | {clock:100-2359} if=heard) unless=counting if=heard
    | at (<zero> {clock:100-959} exact=1 unless=counting | {hour:13-23} h)

  # Days
  weekday: >-
    monday weekday=0 | tuesday weekday=1 | wednesday weekday=2 | thursday weekday=3 | friday weekday=4
    | saturday weekday=5 | sunday weekday=6 | tues weekday=1 | (thurs | thur | thu) weekday=3 | fri weekday=4 | tue weekday=1
    | weds weekday=2
  any weekday: <weekday> | mon weekday=0 | wed weekday=2 | sat weekday=5 | sun weekday=6
  weekdays: mondays | tuesdays | wednesdays | thursdays | fridays | saturdays | sundays | weekdays | weekends
  plain month: >-
    january month=1 | (february | feb) month=2 | (april | apr) month=4 | june month=6 | (july | jul) month=7
    | (august | aug) month=8 | (september | sept | sep) month=9 | (october | oct) month=10 | (november | nov) month=11
    | (december | dec) month=12
  month: <plain month> | jan month=1 | (march | mar) month=3 | may month=5 | jun month=6
  year: "{year:1500-2199} | {century:19-20} ({year:10-99} | <zero> {year:1-9})"
  this: this coming? | the (coming | current)
  which week: >-
    <this> week weeks=0 | (the? next | the? coming) week weeks=1 | (last | this past) week weeks=-1
    | the? week after next weeks=2 | the? week before last weeks=-2
  which month: <this> month months=0 | the? next month months=1 | last month months=-1
  which year: <this> year years=0 | the? next year years=1 | last year years=-1
  of a year: (, | of | in)? (<year> unless=counting | <which year> | ' {year:20-99})
  of a month: >-
    (<month> | next <month> direction=1 | last <month> direction=-1 | this <month>) <of a year>? | <which month>
  ordinal: "{day:1-31th} | 0 {day:1-9th} | twelveth day=12"
  cardinal: 0? {day:1-31}
  short year: "{year:1500-2199} | {year:10-99} | 0 {year:0-9}"
  written: >-
    {year:1500-2199} (- | / | .) 0? {month:1-12} (- | / | .) <cardinal>
    | 0? {month:1-12} (/ | - | .) <cardinal> (/ | - | .) <short year>
    | {day:13-31} (/ | - | .) 0? {month:1-12} (/ | - | .) <short year>
    | <cardinal> (/ | -) <month> (/ | -) <short year>
  slashed: (0? {month:1-12} / <cardinal> | {day:13-31} / 0? {month:1-12}) unless=counting
  date: >-
    (this? <month> | next <month> direction=1 | last <month> direction=-1) (the? <ordinal> | <cardinal> unless=counting) <of a year>?
    | the? <ordinal> day? (of | in)? <of a month> | the? <cardinal> of? <plain month> <of a year>?
    | the? <cardinal> of? <month> (<of a year> | if=heard unless=counting) | <written>
    | the? (last day | end) of (the month months=0 | <which month>) day=-1 | the? last day (of | in) <of a month> day=-1
    | the? (last day month=12 day=31 | first day month=1 day=1) of (the year years=0 | <which year> | <year>)
    | <cardinal> <month> {year:20-99} if=last | <year> ,? <month> (<ordinal> | <cardinal> unless=counting)
    | (<which month> | in <of a month> | in {months:1-24} months) ,? on the <ordinal> unless=counting | the <ordinal> in {months:1-24} months
    | <which year> ,? on (<month> (the? <ordinal> | <cardinal> unless=counting) | the? <ordinal> of? <month>)
    | the? ({nth:1-5th} | last nth=-1) <weekday> (of | in) (<of a month> | the month months=0)
  feast: >-
    (christmas | xmas) (eve day=24 | day? day=25 unless=counting) month=12 | boxing day month=12 day=26
    | new (year s | years) (eve month=12 day=31 | day month=1 day=1) | (valentine s | valentines) day month=2 day=14
    | halloween month=10 day=31 unless=counting | good friday easter=-2 | easter (monday easter=1 | sunday? easter=0 unless=counting)
    | (shrove tuesday | mardi gras) easter=-47 | ash wednesday easter=-46 | palm sunday easter=-7 | maundy thursday easter=-3
    | (st .? | saint) (patrick s | patricks) day month=3 day=17 | april (fool s | fools) day month=4 day=1
    | independence day month=7 day=4 | juneteenth month=6 day=19 | (veteran s | veterans) day month=11 day=11
    | (martin luther king (jr .?)? | mlk) day month=1 nth=3 weekday=0 | (president s | presidents) day month=2 nth=3 weekday=0
    | (mother s | mothers) day month=5 nth=2 weekday=6 | (father s | fathers) day month=6 nth=3 weekday=6
    | (memorial day month=5 nth=-1 | labor day month=9 nth=1) weekday=0 unless=counting
    | thanksgiving day? month=11 nth=4 weekday=3 unless=counting
    | (black friday | cyber monday | (bank holiday | whit) monday | (mothering | remembrance | whit) sunday | labour day) day=1 vague=1
  near day: >-
    (later | earlier)? (today | todays) days=0 | (tomorrow | tomorrows | tmrw | tmr) days=1 | (yesterday | yesterdays) days=-1
    | the? day after tomorrow days=2 | the? day before yesterday days=-2
  weeks on: ({weeks:1-52} | a weeks=1) (week | weeks)
  named weekday: >-
    <weekday> | on <any weekday> | <this> <any weekday> this=1 | (this coming | coming | the? upcoming) <any weekday> direction=1
    | the? next <any weekday> weeks=1 | (last | (this | the) past | this last) <any weekday> direction=-1
    | the? <any weekday> ,? (of | in)? <which week> | <which week> s? ,? on? <any weekday>
    | the? <weekday> after next weeks=2 | <weekday> in <weeks on> | (in <weeks on> | <weeks on> from now) ,? on <weekday>
    | <weekday> (last direction=-1 | next direction=1 | week count=1 unit=weeks | fortnight count=2 unit=weeks) if=last
  count: >-
    {count:0-9999} (and a half count=0.5 | . 5 count=0.5)? | (a | an | another) count=1 | half (a | an)? count=0.5 | a half count=0.5
    | a? quarter (of an)? count=0.25 | (three | 3) quarters of an count=0.75 | a? couple of? count=2
    | (1 / 2 count=0.5 | 1 / 4 count=0.25 | 3 / 4 count=0.75) (of? an)?
    | (a? few | several | some | {count:1-98} (or | to | -) {count:2-99}) vague=1
  long unit: >-
    (day | days) unit=days | (week | weeks) unit=weeks | (month | months) unit=months | (year | years | yrs) unit=years
    | (fortnight | fortnights) times=2 unit=weeks | ((decade | decades) times=10 | (century | centuries) times=100) unit=years
    | (business | working) (day | days) unit=days vague=1
  short unit: >-
    (hour | hours | hr | hrs | h) unit=hours | (minute | minutes | min | mins) unit=minutes | (seconds | secs) unit=seconds
  long: <count> more? <long unit> (and a half count=0.5 | ,? and? <count> <long unit>)?
  short: >-
    (<long> ,? and?)? <count> more? <short unit> (and a half count=0.5 | and? <count> <short unit> | and {count:1-59} unit=minutes unless=counting)?
    | (one | 1) second count=1 unit=seconds
  fixed day: >-
    <near day> | <named weekday> | <date> | <feast> <of a year>? | (this | next direction=1 | last direction=-1) <feast>
    | (<any weekday> | <named weekday>) ,? (<date> | the? <ordinal> unless=counting | <slashed>) | <date> ,? <weekday>
  day: >-
    <fixed day> s? | <near day> ,? on? <date> | <near day> ,? the <ordinal> unless=counting | in <about>? <long> (s? time)? | <long> (from now | hence | (ago today? | back) sign=-1)
    | the? <weekday> (after beside=1 | before beside=-1) (<date> | <feast> <of a year>? | the <ordinal> unless=counting)
    | unless=lasting (in? <long> (from | after) | <long> before sign=-1) (<fixed day> | the <ordinal> unless=counting)
    | <long> from today days=0 | a week on <weekday> count=1 unit=weeks
    | the day (after count=1 | before count=-1) unit=days <fixed day> | a week (today days=0 | tomorrow days=1) count=1 unit=weeks
  loose day: <day> | the <ordinal> unless=counting | <slashed>
  day and part: >-
    <day> (in the | at)? (early | late)? <part> | this <part> days=0 | (later? tonight | tonights | tonight s) days=0 part=night
    | last night days=-1 part=night | the <part> of <loose day>

  # What names no one day
  season: spring | summer | autumn | fall | winter
  daily event: breakfast part=morning | lunch | (dinner | supper) part=evening | work | school | sunrise | sunset | dark
  stretch: >-
    day | week | weekend | month | year | quarter | hour | weekday | <part> | <weekday> | <season>
  period: >-
    (<which week> | <which month> | <which year> | <plain month> <of a year>? if=heard | <month> <of a year>
    | (this | next | last) (<month> | <season>) | (the | that | the? (this | next | last | past | coming | following | previous | same | whole | entire))
    (weekend | week | month | year | day | hour | <part>) | (that | the (following | previous | same)) <weekday>
    | weekend | <weekdays> | mornings part=morning | afternoons part=afternoon | evenings part=evening | tonights | this coming? (weekend | quarter | hour)
    | the? (next | last | past | coming) (<long> | <short>)) s?
  vague: >-
    (<period> | (early | late | mid | the? (beginning | start | middle | end | rest) of) (<period> | <month> | <year>)
    | (every | each) (other | {count:2-4th})? (<stretch> | <long> | <short> | <weekday> <part>) | (every | each) other? <weekday> (,? <weekday>)? (,? <weekday>)? (,? and | ,) <weekday>
    | everyday | daily | weekly | monthly
    | all (day | night | week) | the? ({count:1-5th} | last) (week | weekend) (of | in) <of a month>
    | the? ({count:1-31th} | last) day? of (every | each) month | <count> <weekdays> ago | new (year s? | years) if=heard
    | past <weekday> | (half | a? quarter) past if=last
    | the? {count:1-5th} <weekday> ((of | in) (every | each) month)? | the last <weekday> of (every | each) month
    | (<long> | <short>) (later | earlier | before | after | early | late | or (two | three | more) unless=counting)?
    | (the? <stretch> | the? {count:1-5th} <stretch> | unless=lasting (<long> | <short>) | <count> <weekdays>) (of | before | after | from | following)
    (<loose day> | <period> | next | last | that | now)) vague=1

  # A day, a time of day, or both
  dated: >-
    <day> | <day and part>
    | (<loose day> | <day and part>) ,? (<at a clock> | <clock> | {hour:1-12} <minutes> unless=counting) (<part> | <half>)?
    | <written> t <digits> | <day and part> <doubtful>
    | <clock> ,? (on? <loose day> | on? <day and part>)
    | <part> ,? (on? <loose day>) | in the <part> ,? on? <loose day>
    | in <about>? <short> (s? time)? | <short> (from now | hence | ago sign=-1)
    | (right now | at the moment | now if=heard) count=0 unit=minutes
    | this time ((tomorrow count=1 | yesterday count=-1) unit=days | (next count=1 | last count=-1) (week unit=weeks | year unit=years)) count=0 unit=minutes
  moment: >-
    <dated> | <clock> | unless=lasting <short> (after | before sign=-1) <clock> ,? (on? <loose day>)?
    | (in? the)? <part> (<clock> | <at a clock> | <doubtful>)
  hour and day: <bare> unless=measuring ,? (on? <loose day> | on? <day and part>)
  hourly: <doubtful> | <hour and day>
  when: <moment> | <vague> | the? <part> vague=1
  loose: <when> | <hourly> | <loose day> | now count=0 unit=minutes | <month> vague=1
  edge: <clock> | <doubtful>

  time: >-
    (good <part> | a second | 24 / 7 | at one (time | point))
    | role=time-from (from | between) <about>? (<clock> | <bare>) unless=measuring role=time-to (<dash> | and) <about>? <edge>
    | role=time-at (on | for)? the? (second | 2nd) to? last (day day=-2 | <weekday> nth=-2) (of | in) <of a month>
    | role=time-from if=spanning unless=numbered <bare> role=time-to <dash> <doubtful>
    | role=time-from if=days ({hour:1-4} | {hour:6-9} | {hour:11-12}) unless=measuring role=time-to <dash> <doubtful>
    | role=time-at if=appointing for <long> from (<fixed day> | now)
    | role=time-at if=moving by (<long> | <short>) vague=1
    | role=time-at (on | for | at | in | during | over | around | about | as of | on or about)? <about>? <when>
    | role=time-at (at <about>? | around) <hourly> | role=time-at <at a clock> | role=time-at on (<loose day> | <ordinal> unless=counting)
    | role=time-at in (<month> | <year> unless=counting | the? <season>) vague=1
    | role=time-at for <hourly> if=setting | role=time-at (for | about)? the ({day:4-31th} | <ordinal> if=heard) unless=counting
    | role=time-at for {hour:1-12} <minutes> unless=counting unless=measuring (,? on? (<loose day> | <day and part>))?
    | role=time-at unless=numbered about? (<hour> <minutes> | <hour> if=heard | if=first <hour>) unless=measuring ,? on? (<loose day> | <day and part>)
    | role=time-at unless=numbered about? ((<hour> <minutes> | <to the hour> <hour>) if=heard
    | <hour> (fifteen minute=15 | thirty minute=30 | forty five minute=45) | half <hour> minute=30) unless=counting unless=measuring
    | role=time-at (on? <loose day>)? <at a clock> role=time-at or at? <edge> either=1
    | role=time-at unless=numbered unless=lasting unless=measuring <bare> role=time-at or <clock> either=1
    | role=time-at if=first <slashed> | role=time-at {count:1-31} <month> <ordinal>
    | role=time-at (<any weekday> | <slashed> | <month> vague=1) if=heard
    | role=time-from (from | starting (on | at | from)? | beginning (on | at)? | after | since past=1) <about>? (<when> | <loose day>)
    | role=time-from (starting (at | from) | after | since | from) <about>? <hourly> | role=time-from (from | since) (<year> | <month>) vague=1
    | role=time-from (not before | not until | no earlier than) <about>? <loose>
    | role=time-to (by | before | until | till | til) ((the? end of the? (day | business) | close of business | eod | cob) (on? <loose day> | days=0)
    | the? end of (<of a month> day=-1 | (the year years=0 | <which year>) month=12 day=31))
    | role=time-to (by | before | up? until | till | til | no later than) <about>? <loose>
    | role=time-to (to | up to | through) (<when> | the <ordinal> unless=counting if=heard) | role=time-to to (<hourly> | <loose day>) if=moving
    | role=time-to within (<long> | <short>)
    | role=time-from (from | between) (<dated> | <vague> | <loose day> | <hour and day> | now count=0 unit=minutes | <month> vague=1)
    role=time-to (<dash> | and) (<when> | <loose day> | <hourly>)
    | role=time-from (from | between)? (the? <ordinal> | <cardinal>) role=time-to <dash> <date>
    | role=time-from between (the? <ordinal> | <cardinal>) role=time-to and <date>
    | role=time-from (from | between | on)? <date> role=time-to <dash> (the? <ordinal> | <cardinal>) unless=counting <of a year>?
    | role=time-from (for | on)? <fixed day> role=time-to <dash> (<fixed day> | the <ordinal> unless=counting)
    | role=time-from (at | for)? (<clock> role=time-to <dash> <edge> | <bare> role=time-to <dash> <clock>)
    | role=time-from unless=numbered <bare> role=time-to <dash> <doubtful> if=heard
    | role=time-from unless=numbered unless=measuring {hour:6-9} role=time-to to {hour:1-5} unless=counting
    | (role=time-from after | role=time-to (before | by | until)) <daily event> vague=1
    | role=time-at <bare> unless=measuring (if=proposed | if=alone alone=1) proposed=1
    | (for | of) {count:1-99} | (from | between) {count:0-99} (<dash> | and) {count:0-9999}

# What frames need to know of German. modules/dates/grammar.py has the notation of `dates`, and docs/frames.md its facts.
words:
  # Clauses
  joining: und oder
  contrasting: aber sondern
  linking: deshalb deswegen sonst
  subordinating: &subordinating wenn falls weil da dass daß ob obwohl während bevor nachdem sobald solange damit sofern als bis seit
  verb last: *subordinating
  conditional: wenn falls sofern
  long links: und_dann auch_wenn nur_wenn so_dass außer_wenn
  no link: wie um
  subjects: ich du er wir man
  infinitive: zu
  suggesting: wie_wäre wie_wär's
  particles: an ab auf aus ein mit weg zurück

  # Roles
  giving: schick schicke schicken geschickt sende senden gesendet schreib schreibe schreiben mail maile leite gib überweise sag sage
  to a person: an
  dative: mir dir ihm ihnen dem einem meinem meiner deinem deiner seinem seiner ihrem ihrer unserem unserer herrn
  commands: buche buch überweise schick schreib ruf sag stell weck trag plane bestell bestelle reservier reserviere verschieb verleg
  objects: mir mich uns ihm den die das dem ein eine einen mein meine meinen meinem meiner
  temporal: >-
    nach vor während bis seit wann immer nie oft manchmal meistens wieder schon dann noch einmal zweimal sofort gleich
    bald damals zuvor bereits

  # Whether a clause speaks of the past
  past: war waren warst wart hatte hatten hattest wurde wurden kam kamen ging gingen fand gab traf trafen geboren
  perfect: habe hab hast hat haben habt bin bist sind
  ahead: >-
    werde wirst wird werden soll sollen möchte will wollte wollten würde kann können könnte gebucht reserviert geplant
    verschoben verlegt bestellt vereinbart eingeladen verabredet ausgebucht geschlossen geöffnet verplant termin

  # What a bare number is
  measuring: zahl skala lautstärke helligkeit temperatur preis seite seiten alter zähle erhöhe erhöhen senke senken verringere
  counted: prozent euro grad mal komma von
  days: heute morgen übermorgen gestern montag dienstag mittwoch donnerstag freitag samstag sonntag
  lasting: für
  setting: wecker alarm erinnerung weck wecke
  moving: verschieb verschiebe verschieben verschoben verleg verlege verlegen verlegt ändere ändern
  roughly: etwa ungefähr circa

  # A number that is put forward by itself
  proposing: sagen_wir machen_wir nehmen_wir wäre_es_mit wär's_mit geht geht_auch ginge ginge_auch passt passt_dir passt_ihnen lieber besser
  opening: vielleicht eher nein ja oder
  closing: oder bitte dann wenn aber
  suiting: passt geht ginge wäre ist_gut ist_besser ist_zu ist_mir ist_okay ist_perfekt klingt okay
  when: wann
  asking the time: wann viel_uhr wieviel_uhr uhrzeit welche_zeit welcher_zeit wie_spät
  asking a count: wie_viele wieviele wie_vielen wie_alt wie_lange wer nummer
  untimely: zu_früh zu_spät
  appointments: termin treffen meeting besprechung telefonat frühstück mittagessen abendessen arbeit büro wecker zeit

  # Whether a clause takes up what was said before
  offering: sagen lass lasst wäre wär's kann kannst können könnte sollen wollen passt geht ginge frei zeit gut besser lieber wann ruf komm treffen
  refusing: nicht kein keine nie schlecht außer war
  starting: fängt fangen beginnt beginnen startet starten fahre fahren fährt fliege fliegen fliegt reise reisen anreise komme kommen
  ending: endet enden geht_bis dauert_bis zurück wieder abreise
  apart: oder aber sondern statt nicht nein also deshalb weil denn muss brauche ruf

  # Am or pm
  morning: weck wecke wecken wecker aufstehen frühstück
  afternoon: mittagessen
  evening: abendessen party konzert kino bett schließt schließen
  dining: tisch restaurant
  months: januar jänner februar märz april mai juni juli august september oktober november dezember
  compounds: montag dienstag mittwoch donnerstag freitag samstag sonntag  # Freitagabend
  abbreviations: a p m ca jan feb mär apr jun jul aug sep sept okt nov dez mo di mi do fr sa min std

dates:
  about: etwa | ungefähr | circa | ca | genau | punkt | so
  dash: bis | -
  the: der | den | dem | die | das
  this: dieser | diesen | diesem | diese | dieses
  next: nächster | nächsten | nächstem | nächste | nächstes | kommender | kommenden | kommende | kommendes
  after next: übernächster | übernächsten | übernächste | übernächstes
  last: letzter | letzten | letztem | letzte | letztes | vergangenen | vergangene | vergangenes | vorigen | vorige

  # Times of day
  part: >-
    (früh | vormittag) part=morning | mittag part=midday | nachmittag part=afternoon | abend part=evening | nacht part=night
  half: >-
    (morgens | vormittags | früh | in der früh | am (morgen | vormittag)) part=morning | (mittags | am mittag) part=midday
    | (nachmittags | am nachmittag) part=afternoon | (abends | am abend) part=evening | (nachts | in der nacht) part=night
    | a .? m part=am | (pm | p .? m) part=pm
  minutes: 0 {minute:0-9} | {minute:10-59}
  hour: "{hour:1-12}"
  any hour: "{hour:0-24} | 0 {hour:0-9} exact=1"
  by quarters: (halb before=30 | dreiviertel before=15 | viertel (nach minute=15 | vor before=15)) <hour>
  by the half: >-
    <by quarters> | drei viertel <hour> before=15 | viertel <hour> before=45
    | {minute:1-29} minuten? nach <hour> | {before:1-29} minuten? vor <hour>
    | {minute:1-14} minuten? nach halb <hour> before=30 | {less:1-14} minuten? vor halb <hour> before=30
  bare: <hour> | {hour:1-23} <minutes> | {hour:13-23} | <any hour> . <minutes>
  doubtful: <bare> unless=counting unless=measuring
  clock: >-
    (<any hour> (: | .) <minutes> (uhr | h) | <any hour> : <minutes> | <any hour> uhr ({minute:1-59} minuten? unless=counting)?
    | <by the half> (uhr | unless=counting) | <by quarters> | {hour:13-23} h <minutes>?) <half>? | <bare> <half> | mitternacht hour=24
    | (viertel minute=15 | {minute:1-29} minuten?) nach mitternacht hour=24
    | (viertel before=15 | {before:1-29} minuten?) vor mitternacht hour=24
  at a clock: <about>? (um | gegen) <about>? (<clock> | <doubtful> | mittag hour=12)

  # Days
  weekday: >-
    montag weekday=0 | dienstag weekday=1 | mittwoch weekday=2 | donnerstag weekday=3 | freitag weekday=4
    | (samstag | sonnabend) weekday=5 | sonntag weekday=6
  short weekday: mo weekday=0 | di weekday=1 | mi weekday=2 | do weekday=3 | fr weekday=4 | sa weekday=5
  weekdays: montags | dienstags | mittwochs | donnerstags | freitags | samstags | sonntags | werktags
  month: >-
    (januar | jänner | jan) month=1 | (februar | feb) month=2 | (märz | maerz | mär) month=3 | (april | apr) month=4 | mai month=5
    | (juni | jun) month=6 | (juli | jul) month=7 | (august | aug) month=8 | (september | sept | sep) month=9
    | (oktober | okt) month=10 | (november | nov) month=11 | (dezember | dez) month=12
  year: "{year:1500-2199} | {century:19-20} {year:10-99}"
  which week: >-
    <the>? (<this> weeks=0 | <next> weeks=1 | <after next> weeks=2 | <last> weeks=-1 | (vorletzte | vorletzten) weeks=-2) woche
  which month: des? (<this> months=0 | <next> months=1 | <last> months=-1) (monat | monats)
  which year: (<this> years=0 | <next> years=1 | <last> years=-1) (jahr | jahres)
  of a year: <year> unless=counting | <which year>
  of a month: <month> <of a year>? | <which month>
  ordinal: "{day:1-31th} | 0? {day:1-31} ."
  date: >-
    <the>? (<ordinal> | {day:1-31}) <month> <of a year>? | <the>? <ordinal> <which month>
    | <the>? 0? {day:1-31} . 0? {month:1-12} . (<year> | {year:10-99} unless=counting)?
    | <the>? {day:1-31th} {month:1-12th} <of a year>? | <year> - 0? {month:1-12} - 0? {day:1-31}
    | 0? {day:1-31} / 0? {month:1-12} / <year>
    | (<which month> | im <of a month>) am <ordinal> unless=counting | <which year> am <ordinal> <month>
    | <the>? {day:1-31th} tag (im | des) <of a month> | <the>? <last> tag (des jahres years=0 | <which year>) month=12 day=31
    | ende (des monats months=0 | <which month>) day=-1 | <the>? <last> tag (im | des) (<of a month> | monats months=0) day=-1
    | <the>? ({nth:1-5th} | <last> nth=-1) <weekday> (im <of a month> | (im monat | des monats) months=0)
  feast: >-
    (heiligabend | heilig abend) month=12 day=24 | silvester month=12 day=31 | neujahr month=1 day=1 | valentinstag month=2 day=14
    | karfreitag easter=-2 | ostersonntag easter=0 | ostermontag easter=1 | pfingstsonntag easter=49 | pfingstmontag easter=50
    | weiberfastnacht easter=-52 | rosenmontag easter=-48 | aschermittwoch easter=-46 | palmsonntag easter=-7 | gründonnerstag easter=-3
    | karsamstag easter=-1 | (christi? himmelfahrt | vatertag) easter=39 | fronleichnam easter=60 | muttertag month=5 nth=2 weekday=6
    | ((erster | ersten | 1 .) day=25 | (zweiter | zweiten | 2 .) day=26) (weihnachtstag | weihnachtsfeiertag) month=12
    | tag der (arbeit month=5 day=1 | deutschen einheit month=10 day=3) | dreikönigstag month=1 day=6 | mariä himmelfahrt month=8 day=15
    | (reformationstag | halloween) month=10 day=31 | allerheiligen month=11 day=1 | nikolaustag month=12 day=6
  near day: >-
    (heute | heut | <the>? (heutige | heutigen | heutiges | heutiger) tag?) days=0 | (morgen | <the>? (morgige | morgigen | morgiges) tag?) days=1
    | übermorgen days=2 | (gestern | <the>? (gestrige | gestrigen) tag?) days=-1 | vorgestern days=-2
    | überübermorgen days=3 | vorvorgestern days=-3
  named weekday: >-
    <the>? <weekday> | <this> <weekday> this=1 | <the>? (<next> direction=1 | <last> direction=-1) <weekday>
    | <the>? <after next> <weekday> direction=1 count=1 unit=weeks | (vorletzten | vorletzter) <weekday> direction=-1 count=-1 unit=weeks
    | <weekday> in? <which week> | in? <which week> am? <weekday> | <weekday> in ({weeks:2-52} wochen | einer woche weeks=1)
    | in ({weeks:2-52} wochen | einer woche weeks=1) am <weekday> | <weekday> in {count:2-99} tagen unit=days vague=1
  count: >-
    {count:0-9999} (einhalb count=0.5 | , 5 count=0.5)? | (eine | einer | einem | einen) (count=1 | (halbe | halben) count=0.5)
    | (anderthalb | eineinhalb) count=1.5 | zweieinhalb count=2.5 | dreieinhalb count=3.5 | viereinhalb count=4.5
    | einer? (viertel count=0.25 | 1 / 4 count=0.25 | 1 / 2 count=0.5 | (3 / 4 | dreiviertel) count=0.75) | (ein paar | einigen | einige | wenigen | {count:1-98} (oder | bis | -) {count:2-99}) vague=1
  long unit: >-
    (tag | tage | tagen) unit=days | (woche | wochen) unit=weeks | (monat | monate | monaten) unit=months | (jahr | jahre | jahren) unit=years
    | (jahrzehnt | jahrzehnten) times=10 unit=years | (werktag | werktage | werktagen | arbeitstagen) unit=days vague=1
  short unit: >-
    (stunde | stunden | std) unit=hours | (minute | minuten | min) unit=minutes | (sekunde | sekunden) unit=seconds
    | ((viertelstunde | viertelstunden) times=15 | dreiviertelstunde times=45) unit=minutes
  long: <count> <long unit> (und? <count> <long unit>)?
  short: (<long> und?)? <count> <short unit> (und? <count> <short unit>)?
  fixed day: >-
    <near day> | <named weekday> | <date> | <feast> <of a year>? | <short weekday> ,? <date>
    | (<named weekday> | <near day>) ,? (<date> | <the> <ordinal> unless=counting)
  day: >-
    <fixed day> | <near day>? (in | vor sign=-1) <about>? <long> | <long> (nach | vor sign=-1) <fixed day>
    | <the>? tag (nach count=1 | vor count=-1) unit=days <fixed day>
    | <the>? <weekday> (nach beside=1 | vor beside=-1) (<date> | <feast> | (ostern | pfingsten | weihnachten) day=1 vague=1)
  loose day: <day> | <the> <ordinal> unless=counting
  day and part: >-
    <day> (<part> | <half>) | (<named weekday> | <date> | heute days=0 | gestern days=-1 | übermorgen days=2) morgen part=morning
    | <this> (<part> | morgen part=morning) days=0 | <last> nacht days=-1 part=night

  # What names no one day
  stretch: tag | woche | wochenende | monat | jahr | stunde | morgen | <part> | <weekday>
  period: >-
    <which week> | <which month> | <which year> | <month> (<of a year> | if=heard) | <weekdays> | <half> | (weihnachten | ostern | pfingsten) <year>?
    | <the>? {count:1-4th} advent
    | <the>? (<this> | <next> | <after next> | <last> | ganze | ganzen)? wochenende
    | <the>? (<this> | <next> | <last> | ganze | ganzen | selben | folgenden) (tag | woche | monat | jahr | stunde | morgen | <month>)
    | <the>? (<next> | <last>) (<long> | <short>) | (den | der) morgen
  vague: >-
    (<period> | (anfang | mitte | ende) (<period> | der woche | des (monats | jahres) | <year>)
    | (jeden | jede | jedes | alle) {count:2-4th}? (<stretch> | <long> | <short>) | <the>? <ordinal> jeden (monat | monats) | jeden <weekday> (,? <weekday>)? (,? <weekday>)? (und | ,) <weekday>
    | täglich | wöchentlich | monatlich
    | (<long> | <short>) (später | früher | vorher | davor | danach)? | <the>? {count:1-5th} <weekday>
    | <the>? (<stretch> | <short>) (des | vom | vor | nach) (<loose day> | <ordinal>) | <weekday> (danach | davor | darauf)) vague=1

  # A day, a time of day, or both
  moment: >-
    <day> | <day and part> | <clock> | (<loose day> | <day and part>) ,? (<at a clock> | <clock>) | <half> (<at a clock> | <clock>)
    | <clock> (am? <loose day> | am? <day and part>) | (in | vor sign=-1) <about>? <short>
    | unless=lasting <short> (nach | vor sign=-1) <clock> | (jetzt if=heard | sofort) count=0 unit=minutes
    | (morgen count=1 | gestern count=-1) unit=days um diese zeit count=0 unit=minutes
  when: <moment> | <vague> | <part> vague=1
  hourly: <doubtful> | <bare> unless=measuring am? (<day> | <day and part>)
  loose: <when> | <hourly> | <loose day> | jetzt count=0 unit=minutes
  edge: <clock> | <doubtful>
  to the: bis (zum | zur | einschließlich)? | -

  time: >-
    (guten (morgen | abend) | gute nacht)
    | role=time-at am morgen (vague=1 | <at a clock>) part=morning
    | role=time-at if=setting unless=moving auf (<when> | <hourly>)
    | role=time-at (am? <loose day>)? <at a clock> role=time-at oder um? <edge> either=1
    | role=time-at unless=numbered unless=lasting unless=measuring <bare> role=time-at oder <clock> either=1
    | role=time-from (von | zwischen) (<clock> | <bare>) unless=measuring role=time-to (<dash> | und | auf if=moving) <edge>
    | role=time-at (am | an | im | in | für | um | gegen | zum | zu)? <about>? <when>
    | role=time-at <about>? (um | gegen) <about>? (<hourly> | <moment>) | role=time-at für <hourly> if=setting
    | role=time-at (am <ordinal> unless=counting | für <loose day>) (<at a clock> | <clock>)?
    | role=time-at im (jahr <year> | frühling | sommer | herbst | winter) vague=1
    | role=time-from (ab | von | vom | nach | seit past=1) (<when> | <loose day> | <hourly> | jetzt count=0 unit=minutes)
    | role=time-from (nicht vor | frühestens (am | um)?) <loose> | role=time-at <at a clock>
    | role=time-to (bis spätestens? | spätestens) am? <loose day> mittag hour=12
    | role=time-to bis (mittag hour=12 | zum? (ende <of a month> | monatsende months=0) day=-1 | zum? (ende des jahres | jahresende) years=0 month=12 day=31)
    | role=time-to (bis (um | gegen | zum | zur | spätestens)? | spätestens (am | um)?) (<loose> | <ordinal> unless=counting)
    | role=time-to vor (<moment> | <hourly> | <loose day>) | role=time-to auf (<when> | (<hourly> | <loose day>) if=heard)
    | role=time-to innerhalb von? (<long> | <short>)
    | role=time-from (von | vom | zwischen) (<when> | <loose day> | <ordinal>) role=time-to (<to the> | und | auf) (<loose> | <ordinal> unless=counting)
    | role=time-from (von | vom)? (<ordinal> | {day:1-31}) role=time-to <to the> <date>
    | role=time-from <fixed day> role=time-to <to the> <fixed day>
    | role=time-from <clock> role=time-to <dash> <edge> | role=time-from <bare> role=time-to <dash> <clock>
    | role=time-at <bare> unless=measuring (if=proposed | if=alone alone=1) proposed=1
    | (für | mit) {count:1-99} | (von | zwischen) {count:0-99} (<dash> | und) {count:0-9999}

# Each way that a row names is written out, and all of them have to be found.
subjects: [docanary]
steps:
  - run: |
      case $CLAIM_FORMAT in
        Markdown) doc=a.md ;;
        reStructuredText) doc=a.rst ;;
        AsciiDoc) doc=a.adoc ;;
        man) doc=a.1 ;;
        mdoc) doc=a.1; echo .Dd > a.1 ;;
        *) exit 1 ;;
      esac
      mkdir claims
      printf 'version: 2\ndocs: [{path: %s, strict: true}]\n' $doc > docanary.yaml
      printf 'doc: %s\nclaims:\n' $doc > claims/c.yaml
      ways="$CLAIM_TABLES, $CLAIM_CODE, " n=0
      while [ -n "$ways" ]; do
        way=${ways%%, *} ways=${ways#*, } n=$((n + 1))
        case $way in
          'Pipe tables') text='|K@|\n|-|\n|v|' ;;
          HTML) text='<table><tr><th>K@<tr><td>v</table>' ;;
          Grids) text='+----+\n| K@ |\n+====+\n| v  |\n+----+' ;;
          'simple tables') text='== ==\nK@\n== ==\nv\n== ==' ;;
          list-table) text='.. list-table::\n :header-rows: 1\n\n * - K@\n * - v' ;;
          csv-table) text='.. csv-table::\n :header: K@\n\n v' ;;
          '|===') text='|===\n|K@\n\n|v\n|===' ;;
          ,===) text=',===\nK@\n\nv\n,===' ;;
          .TS) text='.TS\nl.\nK@\nv\n.TE' ;;
          '.Bl -column') text='.Bl -column x\n.It K@\n.It v\n.El' ;;
          Fences) text='~~~\ncode@\n~~~' ;;
          'indented lines') text='    code@' ;;
          ::) text='::\n\n  code@' ;;
          code-block) text='.. code-block:: sh\n\n  code@' ;;
          ----) text='----\ncode@\n----' ;;
          '[source]') text='[source]\ncode@' ;;
          .EX) text='.EX\ncode@\n.EE' ;;
          .nf) text='.nf\ncode@\n.fi' ;;
          '.Bd -literal') text='.Bd -literal\ncode@\n.Ed' ;;
          .Dl) text='.Dl code@' ;;
          *) exit 1 ;;
        esac
        printf '%b\n\n' "${text//@/$n}" >> $doc
        case $text in *code@*) quote="block: code$n" ;; *) quote="table: {k: K$n}" ;; esac
        echo "  - {id: c$n, $quote, not-inspected: a}" >> claims/c.yaml
      done
      docanary check > said
      grep -q "^$n matched, 0 stale, 0 unclaimed" said

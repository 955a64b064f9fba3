;; c += a @ b for float32, where `b` is wide: 48 columns or more, in whole sixteens.
;;
;; After a ReLU, most of `a` is zero. So each row of `a` becomes a list of terms, one for each other
;; number, and only those are multiplied. For a narrow `b`, the listing would cost more than it saves.
;; A term is eight bytes: the address of a row of `b` or of the panel, and the number to multiply that by.

(func $suits_sparse (param $b i32) (result i32)
  (i32.and (i32.eq (call $size (local.get $b)) (i32.const 4))
    (i32.and (i32.ge_u (call $width (local.get $b)) (i32.const 48))
             (i32.eqz (i32.rem_u (call $width (local.get $b)) (i32.const 16))))))

;; Lists the terms of some numbers of `a`, and gives the list's end. Each is written, and a zero is
;; then overwritten, since a branch here would be guessed wrongly half of the time.
(func $list
  (param $term i32) (param $a i32) (param $across i32) (param $depth i32) (param $b i32) (param $down i32) (result i32)
  (local $bits i32)
  (loop $next
    (i32.store (local.get $term) (local.get $b))
    (i32.store offset=4 (local.get $term) (local.tee $bits (i32.load (local.get $a))))
    (local.set $term (i32.add (local.get $term) (select (i32.const 8) (i32.const 0) (local.get $bits))))
    (local.set $a (i32.add (local.get $a) (local.get $across)))
    (local.set $b (i32.add (local.get $b) (local.get $down)))
    (br_if $next (local.tee $depth (i32.sub (local.get $depth) (i32.const 1)))))
  (local.get $term))

;; Adds each list of terms to sixteen columns of its row of `c`. They lie `shift` into the terms' rows.
(func $add_lists (param $c i32) (param $down i32) (param $height i32) (param $shift i32)
  (local $term i32) (local $end i32) (local $row i32) (local $b i32) (local $x v128)
  (local $s0 v128) (local $s1 v128) (local $s2 v128) (local $s3 v128)
  (local.set $term (call $terms))
  (loop $rows
    (if (i32.ne (local.get $term) (local.tee $end (i32.load (call $end_of_list (local.get $row)))))
      (then
        (local.set $s0 (v128.load (local.get $c))) (local.set $s1 (v128.load offset=16 (local.get $c)))
        (local.set $s2 (v128.load offset=32 (local.get $c))) (local.set $s3 (v128.load offset=48 (local.get $c)))
        (loop $terms
          (local.set $b (i32.add (i32.load (local.get $term)) (local.get $shift)))
          (local.set $x (v128.load32_splat offset=4 (local.get $term)))
          (local.set $s0 (f32x4.add (local.get $s0) (f32x4.mul (local.get $x) (v128.load (local.get $b)))))
          (local.set $s1 (f32x4.add (local.get $s1) (f32x4.mul (local.get $x) (v128.load offset=16 (local.get $b)))))
          (local.set $s2 (f32x4.add (local.get $s2) (f32x4.mul (local.get $x) (v128.load offset=32 (local.get $b)))))
          (local.set $s3 (f32x4.add (local.get $s3) (f32x4.mul (local.get $x) (v128.load offset=48 (local.get $b)))))
          (br_if $terms (i32.ne (local.tee $term (i32.add (local.get $term) (i32.const 8))) (local.get $end))))
        (v128.store (local.get $c) (local.get $s0)) (v128.store offset=16 (local.get $c) (local.get $s1))
        (v128.store offset=32 (local.get $c) (local.get $s2)) (v128.store offset=48 (local.get $c) (local.get $s3))))
    (local.set $c (i32.add (local.get $c) (local.get $down)))
    (br_if $rows (i32.ne (local.tee $row (i32.add (local.get $row) (i32.const 1))) (local.get $height)))))

;; As `$block`, for the part of `a` with this corner and size.
(func $sparse_block
  (param $c i32) (param $a i32) (param $b i32) (param $top i32) (param $height i32) (param $left i32) (param $depth i32)
  (local $row i32) (local $column i32) (local $end i32) (local $in_place i32)
  ;; For a few rows, such as one character's, copying `b` to the panel would take most of the time.
  (local.set $in_place
    (i32.and (i32.le_u (local.get $height) (i32.const 32)) (i32.eq (call $across (local.get $b)) (i32.const 4))))
  (local.set $end (call $terms))
  (loop $rows
    (local.set $end (call $list (local.get $end)
      (call $cell (local.get $a) (i32.add (local.get $top) (local.get $row)) (local.get $left))
      (call $across (local.get $a)) (local.get $depth)
      (select (call $cell (local.get $b) (local.get $left) (i32.const 0)) (call $panel) (local.get $in_place))
      (select (call $down (local.get $b)) (i32.const 64) (local.get $in_place))))
    (i32.store (call $end_of_list (local.get $row)) (local.get $end))
    (br_if $rows (i32.ne (local.tee $row (i32.add (local.get $row) (i32.const 1))) (local.get $height))))
  (loop $columns
    (if (i32.eqz (local.get $in_place))
      (then
        (call $copy (call $panel) (i32.const 64) (call $cell (local.get $b) (local.get $left) (local.get $column))
          (call $down (local.get $b)) (call $across (local.get $b)) (local.get $depth) (i32.const 64) (i32.const 4))))
    (call $add_lists
      (call $cell (local.get $c) (local.get $top) (local.get $column)) (call $down (local.get $c)) (local.get $height)
      (select (i32.mul (local.get $column) (i32.const 4)) (i32.const 0) (local.get $in_place)))
    (br_if $columns (i32.ne (local.tee $column (i32.add (local.get $column) (i32.const 16))) (call $width (local.get $b))))))

;; After the panel come the ends of up to 256 lists, and then the lists.
(func $end_of_list (param $row i32) (result i32)
  (call $ours (i32.add (i32.const 19456) (i32.mul (local.get $row) (i32.const 4)))))
(func $terms (result i32) (call $ours (i32.const 20480)))
